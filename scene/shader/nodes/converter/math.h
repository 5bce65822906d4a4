// Arithmetic that any node can build on. It is folded where it can be, and else needs MATH_NODES.
#pragma once

#include "scene/shader/node_compiler.h"

#include <string>
#include <vector>

namespace tandem::scene {

// One of kernel::MATH_*; of vectors, for each component.
SvmFloat emit_math(NodeCompiler &node, kernel::uint operation, SvmFloat a, SvmFloat b = {},
                   SvmFloat c = {});
SvmVector emit_math(NodeCompiler &node, kernel::uint operation, SvmVector a, SvmVector b = {},
                    SvmVector c = {});

// One of kernel::VECTOR_*.
SvmVector emit_vector_math(NodeCompiler &node, kernel::uint operation, SvmVector a,
                           SvmVector b = {}, SvmVector c = {}, SvmFloat scalar = {});

SvmFloat emit_saturate(NodeCompiler &node, SvmFloat value);
SvmFloat emit_dot(NodeCompiler &node, SvmVector a, SvmVector b);
SvmFloat emit_length(NodeCompiler &node, SvmVector vector);

// How many operands a kernel::MATH_* reads.
inline int operands_of(kernel::uint operation) {
  return operation < kernel::MATH_ADD ? 1 : operation < kernel::MATH_MULTIPLY_ADD ? 2 : 3;
}

inline SvmVector repeated(SvmFloat value) {
  return {value, value, value};
}

// The three results of a function that takes a pointer to a member of SvmVector.
template <class Function> SvmVector for_each_component(Function function) {
  return {function(&SvmVector::x), function(&SvmVector::y), function(&SvmVector::z)};
}

// The choices of a socket, from a table of modes that each have a `name`.
template <class Modes> std::vector<std::string> names_of(const Modes &modes) {
  std::vector<std::string> names;
  names.reserve(std::size(modes));
  for (const auto &mode : modes) {
    names.emplace_back(mode.name);
  }
  return names;
}

} // namespace tandem::scene
