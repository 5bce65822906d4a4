// Lets a node that is made of many SvmMath instructions be written as a formula.
#pragma once

#include "scene/shader/nodes/converter/math.h"

#include <stdexcept>

namespace tandem::scene::formula {

// An operand, and the compiler that takes the instructions made from it. A literal has none, so
// each operation needs an operand that is not a literal.
struct Term {
  Term(float literal) : value(constant(literal)) {}
  Term(NodeCompiler &compiler, SvmFloat operand) : node(&compiler), value(operand) {}

  NodeCompiler *node = nullptr;
  SvmFloat value;
};

inline Term input(NodeCompiler &node, std::string_view name) {
  return {node, node.number(name)};
}

// One of kernel::MATH_*.
inline Term apply(kernel::uint operation, Term a, Term b = 0, Term c = 0) {
  NodeCompiler *node = a.node != nullptr ? a.node : b.node != nullptr ? b.node : c.node;
  if (node == nullptr) {
    throw std::logic_error("a formula has an operation on literals alone");
  }
  return {*node, emit_math(*node, operation, a.value, b.value, c.value)};
}

#define DEFINE_OF_ONE(name, operation)                                                             \
  inline Term name(Term a) {                                                                       \
    return apply(kernel::operation, a);                                                            \
  }
DEFINE_OF_ONE(abs, MATH_ABSOLUTE)
DEFINE_OF_ONE(sign, MATH_SIGN)
DEFINE_OF_ONE(round, MATH_ROUND)
DEFINE_OF_ONE(floor, MATH_FLOOR)
DEFINE_OF_ONE(trunc, MATH_TRUNCATE)
DEFINE_OF_ONE(sqrt, MATH_SQRT)
DEFINE_OF_ONE(sin, MATH_SINE)
DEFINE_OF_ONE(cos, MATH_COSINE)
DEFINE_OF_ONE(tan, MATH_TANGENT)
DEFINE_OF_ONE(atan, MATH_ARCTANGENT)
#undef DEFINE_OF_ONE

#define DEFINE_OF_TWO(name, operation)                                                             \
  inline Term name(Term a, Term b) {                                                               \
    return apply(kernel::operation, a, b);                                                         \
  }
DEFINE_OF_TWO(operator+, MATH_ADD)
DEFINE_OF_TWO(operator-, MATH_SUBTRACT)
DEFINE_OF_TWO(operator*, MATH_MULTIPLY)
DEFINE_OF_TWO(operator/, MATH_DIVIDE)
DEFINE_OF_TWO(min, MATH_MINIMUM)
DEFINE_OF_TWO(max, MATH_MAXIMUM)
DEFINE_OF_TWO(modulo, MATH_MODULO)
DEFINE_OF_TWO(atan2, MATH_ARCTAN2)
DEFINE_OF_TWO(is_less, MATH_LESS_THAN)
#undef DEFINE_OF_TWO

// A condition between zero and one blends the two.
inline Term select(Term condition, Term if_true, Term if_false) {
  return apply(kernel::MATH_MIX, if_false, if_true, condition);
}

} // namespace tandem::scene::formula
