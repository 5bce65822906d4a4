// Nodes that work on truth values and whole numbers, which are held as floats.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/formula.h"

namespace tandem::scene {

using namespace socket;

namespace {

using formula::input;
using formula::Term;

struct BooleanMode {
  const char *name;
  float neither, only_first, only_second, both;
};

constexpr BooleanMode boolean_modes[] = {
    {"and", 0, 0, 0, 1},  {"or", 0, 1, 1, 1},    {"not", 1, 0, 1, 0},
    {"nand", 1, 1, 1, 0}, {"nor", 1, 0, 0, 0},   {"xnor", 1, 0, 0, 1},
    {"xor", 0, 1, 1, 0},  {"imply", 1, 0, 1, 1}, {"nimply", 0, 1, 0, 0}};

void compile_boolean_math(NodeCompiler &node) {
  const BooleanMode &mode = boolean_modes[node.choice("math_type")];
  const Term a = is_less(0, input(node, "boolean1"));
  const Term b = is_less(0, input(node, "boolean2"));
  node.set("boolean", select(b, select(a, mode.both, mode.only_second),
                             select(a, mode.only_first, mode.neither))
                          .value);
}

// A device's division need not be exact, but a multiple of the divisor is near enough.
Term exact_quotient(Term multiple, Term divisor) {
  return round(multiple / divisor);
}

Term truncated_quotient(Term a, Term b) {
  return exact_quotient(a - modulo(a, b), b);
}

Term floored_remainder(Term a, Term b) {
  const Term rest = modulo(a, b);
  return rest + b * is_less(rest * b, 0);
}

Term floored_quotient(Term a, Term b) {
  return exact_quotient(a - floored_remainder(a, b), b);
}

// Halves go away from zero.
Term rounded_quotient(Term a, Term b) {
  return truncated_quotient(a, b) + sign(a * b) * (1 - is_less(2 * abs(modulo(a, b)), abs(b)));
}

Term integer_power(Term base, Term exponent) {
  const Term real = formula::apply(kernel::MATH_POWER, base, exponent);
  return sign(real) * floor(abs(real) + 0.25f);
}

// Euclid's algorithm with the least remainders, which shrink as Pell's numbers do, or faster. The
// steps suffice up to 2^24. Once a number is zero, they change nothing.
Term greatest_common_divisor(Term a, Term b) {
  for (int step = 0; step < 11; step++) {
    a = a - b * round(a / b);
    b = b - a * round(b / a);
  }
  return abs(a + b);
}

Term least_common_multiple(Term a, Term b) {
  return abs(exact_quotient(a, greatest_common_divisor(a, b)) * b);
}

struct IntegerMode {
  const char *name;
  Term (*function)(Term a, Term b);
};

constexpr IntegerMode integer_modes[] = {
    {"add", [](Term a, Term b) { return a + b; }},
    {"subtract", [](Term a, Term b) { return a - b; }},
    {"multiply", [](Term a, Term b) { return a * b; }},
    {"divide", truncated_quotient},
    {"multiply_add", [](Term a, Term b) { return a * b + trunc(input(*a.node, "value3")); }},
    {"absolute", [](Term a, Term) { return abs(a); }},
    {"negate", [](Term a, Term) { return 0 - a; }},
    {"power", integer_power},
    {"minimum", [](Term a, Term b) { return min(a, b); }},
    {"maximum", [](Term a, Term b) { return max(a, b); }},
    {"sign", [](Term a, Term) { return sign(a); }},
    {"divide_round", rounded_quotient},
    {"divide_floor", floored_quotient},
    {"divide_ceil", [](Term a, Term b) { return 0 - floored_quotient(0 - a, b); }},
    {"floored_modulo", floored_remainder},
    {"modulo", formula::modulo},
    {"gcd", greatest_common_divisor},
    {"lcm", least_common_multiple}};

void compile_integer_math(NodeCompiler &node) {
  const Term a = trunc(input(node, "value1"));
  const Term b = trunc(input(node, "value2"));
  node.set("value", integer_modes[node.choice("math_type")].function(a, b).value);
}

void compile_vector_component(NodeCompiler &node) {
  const SvmVector vector = node.vector("vector");
  const Term index = trunc(input(node, "index"));
  const auto part = [&](SvmFloat component, float place) {
    return Term(node, component) * is_less(abs(index - place), 0.5f);
  };
  node.set("value", (part(vector.x, 0) + part(vector.y, 1) + part(vector.z, 2)).value);
}

} // namespace

NodeType boolean_math_node() {
  return {"boolean_math",
          {choice("math_type", names_of(boolean_modes)), number("boolean1"), number("boolean2")},
          {number("boolean")},
          compile_boolean_math};
}

NodeType integer_math_node() {
  return {"integer_math",
          {choice("math_type", names_of(integer_modes)), number("value1"), number("value2"),
           number("value3")},
          {number("value")},
          compile_integer_math,
          "Numbers beyond 16,777,216 are rounded, and do not wrap around. Large powers may be "
          "rounded sooner."};
}

NodeType vector_component_node() {
  return {"vector_component",
          {vector("vector"), number("index")},
          {number("value")},
          compile_vector_component};
}

} // namespace tandem::scene
