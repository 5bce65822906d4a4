#include "scene/compile/shaders/svm_builder.h"

#include "scene/compile/shaders/svm_identities.h"
#include "scene/compile/shaders/svm_runner.h"
#include "util/error.h"

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::uint;

bool is_pure(uint opcode) {
#define OR_IS_PURE(type, function, pure, ...) || (opcode == opcode_of<kernel::type> && (pure))
  return opcode == kernel::OPCODE_END SVM_VALUE_LIST(OR_IS_PURE);
#undef OR_IS_PURE
}

// The kernel itself does the folding, so a folded value cannot differ from a computed one.
Instruction fold(Instruction instruction) {
  Instruction runnable = instruction;
  for (uint i = 1; i < runnable.size(); i++) {
    runnable[i] = is_output(runnable[i]) ? SVM_SLOT_TAG + i : runnable[i];
  }
  std::vector<float> stack(runnable.size());
  run_pure_instruction(runnable.data(), stack.data());
  for (uint i = 1; i < instruction.size(); i++) {
    instruction[i] = is_output(instruction[i]) ? constant(stack[i]).word : instruction[i];
  }
  return instruction;
}

Instruction make_instruction(uint opcode, std::span<const uint> operands) {
  Instruction instruction(operands.size() + 1, opcode);
  std::copy(operands.begin(), operands.end(), instruction.begin() + 1);
  return instruction;
}

} // namespace

void SvmBuilder::emit(uint opcode, std::span<uint> operands) {
  const Instruction wanted = make_instruction(opcode, operands);
  Instruction &result = results_[wanted];
  if (!optimise_) {
    result = append(wanted);
  } else if (result.empty()) {
    const bool known = is_pure(opcode) && std::none_of(wanted.begin(), wanted.end(), is_register);
    const std::optional<Instruction> simpler = known ? fold(wanted) : apply_identity(wanted);
    result = simpler ? *simpler : append(wanted);
  }
  std::copy(result.begin() + 1, result.end(), operands.begin());
}

template <class Operands> Operands SvmBuilder::emit(Operands operands) {
  auto words = std::bit_cast<std::array<uint, sizeof(Operands) / sizeof(uint)>>(operands);
  emit(opcode_of<Operands>, words);
  return std::bit_cast<Operands>(words);
}

// Gives each output a register, and returns the instruction as its readers see it.
Instruction SvmBuilder::append(Instruction instruction) {
  Instruction result = instruction;
  for (std::size_t i = 1; i < instruction.size(); i++) {
    if (is_output(instruction[i])) {
      if (writers_.size() > ~tag_mask) {
        throw util::Error("it computes more than a million values");
      }
      instruction[i] = output_tag | static_cast<uint>(writers_.size());
      result[i] = register_tag | static_cast<uint>(writers_.size());
      writers_.push_back(values_.size());
    }
  }
  values_.push_back(std::move(instruction));
  return result;
}

Closure SvmBuilder::append(ClosureNode node) {
  closures_.push_back(std::move(node));
  return {static_cast<uint>(closures_.size() - 1)};
}

Closure SvmBuilder::leaf(uint opcode, std::span<const uint> operands) {
  const Instruction instruction = make_instruction(opcode, operands);
  const auto [place, is_new] = leaves_.try_emplace(instruction);
  if (is_new || !optimise_) {
    place->second = append(ClosureNode{.instruction = instruction});
  }
  return place->second;
}

Closure SvmBuilder::mix(SvmFloat factor, Closure first, Closure second) {
  if (optimise_ && first.index == second.index) {
    return first;
  }
  return append(ClosureNode{.factor = factor, .first = first, .second = second});
}

Closure SvmBuilder::add(Closure first, Closure second) {
  return append(ClosureNode{.first = first, .second = second});
}

// Weights flow from the root down. A closure that several paths reach gets their sum, so the work
// stays linear however the graph is shared.
std::vector<Instruction> SvmBuilder::weighted_leaves(Closure root) {
  std::vector<std::optional<SvmFloat>> weights(closures_.size());
  const auto give = [&](Closure closure, SvmFloat weight) {
    if (closure.index == NO_INDEX || (optimise_ && constant_value(weight) == 0.0f)) {
      return;
    }
    std::optional<SvmFloat> &sum = weights[closure.index];
    const SvmVector ones = constant(kernel::splat3(1));
    sum = sum ? emit(kernel::SvmDot{{*sum, weight, {}}, ones, new_float}).result : weight;
  };
  give(root, constant(1.0f));

  std::vector<Instruction> leaves;
  for (std::size_t i = closures_.size(); i-- > 0;) {
    const ClosureNode &node = closures_[i];
    if (!weights[i]) {
      continue;
    }
    if (!node.instruction.empty()) {
      leaves.push_back(node.instruction);
      leaves.back()[1] = weights[i]->word;
      continue;
    }
    kernel::SvmSplitWeight split = {.first = *weights[i], .second = *weights[i]};
    if (const auto known = node.factor ? constant_value(*node.factor) : std::nullopt;
        optimise_ && known && (*known <= 0 || *known >= 1)) {
      (*known <= 0 ? split.second : split.first) = constant(0.0f);
    } else if (node.factor) {
      split = emit(kernel::SvmSplitWeight{*weights[i], *node.factor, new_float, new_float});
    }
    give(node.first, split.first);
    give(node.second, split.second);
  }
  std::reverse(leaves.begin(), leaves.end());
  return leaves;
}

} // namespace tandem::scene
