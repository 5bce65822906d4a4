// A shader as instructions over registers. Constants are folded, identities applied and duplicates
// merged on the way in.
#pragma once

#include "scene/shader/node_compiler.h"

#include <map>

namespace tandem::scene {

// An opcode and its operands. Each output is output_tag plus its register.
using Instruction = std::vector<kernel::uint>;

class SvmBuilder {
public:
  // Without `optimise`, every instruction is kept and run, as a reference for the optimisations.
  explicit SvmBuilder(bool optimise = true) : optimise_(optimise) {}

  [[nodiscard]] bool optimises() const { return optimise_; }

  // Replaces each new_float in `operands` with the result.
  void emit(kernel::uint opcode, std::span<kernel::uint> operands);

  Closure leaf(kernel::uint opcode, std::span<const kernel::uint> operands);
  Closure mix(SvmFloat factor, Closure first, Closure second);
  Closure add(Closure first, Closure second);

  // The closure instructions under `root`, with their weights, less those that weigh nothing.
  std::vector<Instruction> weighted_leaves(Closure root);

  // Each comes after those it reads from.
  [[nodiscard]] const std::vector<Instruction> &values() const { return values_; }
  // The position in values() of the instruction that writes a register.
  [[nodiscard]] std::size_t writer_of(kernel::uint word) const {
    return writers_[word & ~tag_mask];
  }

private:
  // A leaf if it has an instruction, else a mix if it has a factor, else a sum.
  struct ClosureNode {
    Instruction instruction;
    std::optional<SvmFloat> factor;
    Closure first;
    Closure second;
  };

  Instruction append(Instruction instruction);
  Closure append(ClosureNode node);
  template <class Operands> Operands emit(Operands operands);

  bool optimise_;
  std::vector<Instruction> values_;
  std::vector<std::size_t> writers_;
  std::map<Instruction, Instruction> results_;
  std::vector<ClosureNode> closures_;
  std::map<Instruction, Closure> leaves_;
};

inline bool is_register(kernel::uint word) {
  return (word & tag_mask) == register_tag;
}

inline bool is_output(kernel::uint word) {
  return (word & tag_mask) == output_tag;
}

} // namespace tandem::scene
