#include "scene/compile/shaders/svm_assembler.h"

#include "util/error.h"

#include <algorithm>
#include <set>

namespace tandem::scene {
namespace {

using kernel::uint;

// For each value instruction: the one leaf that needs it, or one of these two.
constexpr std::size_t unneeded = SIZE_MAX;
constexpr std::size_t shared = SIZE_MAX - 1;

std::vector<std::size_t> find_owners(const SvmBuilder &builder,
                                     const std::vector<Instruction> &leaves) {
  std::vector<std::size_t> owners(builder.values().size(), unneeded);
  const auto claim = [&](uint word, std::size_t claimant) {
    if (is_register(word)) {
      std::size_t &owner = owners[builder.writer_of(word)];
      owner = owner == unneeded || owner == claimant ? claimant : shared;
    }
  };
  for (std::size_t leaf = 0; leaf < leaves.size(); leaf++) {
    // The weight is read before the skip.
    claim(leaves[leaf][1], shared);
    for (const uint word : leaves[leaf]) {
      claim(word, leaf);
    }
  }
  for (std::size_t i = owners.size(); i-- > 0;) {
    for (const uint word : builder.values()[i]) {
      if (owners[i] != unneeded) {
        claim(word, owners[i]);
      }
    }
  }
  return owners;
}

// What the leaf needs that has not been placed yet, in an order in which it can run.
std::set<std::size_t> take_needs(const SvmBuilder &builder, const Instruction &leaf,
                                 std::vector<bool> &placed) {
  std::set<std::size_t> needs;
  std::vector<const Instruction *> open = {&leaf};
  while (!open.empty()) {
    const Instruction &reader = *open.back();
    open.pop_back();
    for (const uint word : reader) {
      if (is_register(word) && !placed[builder.writer_of(word)]) {
        placed[builder.writer_of(word)] = true;
        needs.insert(builder.writer_of(word));
        open.push_back(&builder.values()[builder.writer_of(word)]);
      }
    }
  }
  return needs;
}

std::vector<Instruction> schedule(const SvmBuilder &builder,
                                  const std::vector<Instruction> &leaves) {
  const std::vector<std::size_t> owners = find_owners(builder, leaves);
  std::vector<bool> placed(owners.size());
  std::vector<Instruction> program;
  for (const Instruction &leaf : leaves) {
    std::vector<Instruction> skippable;
    for (const std::size_t need : take_needs(builder, leaf, placed)) {
      (owners[need] == shared ? program : skippable).push_back(builder.values()[need]);
    }
    skippable.push_back(leaf);
    if (builder.optimises() && is_register(leaf[1])) {
      uint length = 0;
      for (const Instruction &instruction : skippable) {
        length += static_cast<uint>(instruction.size());
      }
      program.push_back({kernel::SVM_OPCODE(SvmSkip), leaf[1], length});
    }
    program.insert(program.end(), skippable.begin(), skippable.end());
  }
  return program;
}

// A register holds the lowest free slot from its write to its last read.
void assign_slots(std::vector<Instruction> &program) {
  std::map<uint, std::size_t> last_reads;
  for (std::size_t step = 0; step < program.size(); step++) {
    for (const uint word : program[step]) {
      if (is_register(word)) {
        last_reads[word & ~tag_mask] = step;
      }
    }
  }
  std::map<uint, uint> slots;
  // The first step whose outputs may use the slot again.
  std::vector<std::size_t> free_from(SVM_STACK_SIZE, 0);
  free_from[SVM_SCRATCH_SLOT] = SIZE_MAX;
  for (std::size_t step = 0; step < program.size(); step++) {
    for (uint &word : program[step]) {
      const uint name = word & ~tag_mask;
      if (is_output(word) && last_reads.contains(name)) {
        const auto slot = std::find_if(free_from.begin(), free_from.end(),
                                       [&](std::size_t from) { return from <= step; });
        if (slot == free_from.end()) {
          throw util::Error("it needs more than " + std::to_string(SVM_STACK_SIZE - 1) +
                            " values at once; simplify it");
        }
        *slot = last_reads[name] + 1;
        slots[name] = static_cast<uint>(slot - free_from.begin());
      }
      if (is_output(word) || is_register(word)) {
        word = SVM_SLOT_TAG + (slots.contains(name) ? slots[name] : SVM_SCRATCH_SLOT);
      }
    }
  }
}

} // namespace

uint assemble_program(const SvmBuilder &builder, const std::vector<Instruction> &leaves,
                      std::vector<uint> &words) {
  if (leaves.empty()) {
    return NO_INDEX;
  }
  std::vector<Instruction> program = schedule(builder, leaves);
  assign_slots(program);
  const auto start = static_cast<uint>(words.size());
  for (const Instruction &instruction : program) {
    words.insert(words.end(), instruction.begin(), instruction.end());
  }
  words.push_back(kernel::OPCODE_END);
  return start;
}

} // namespace tandem::scene
