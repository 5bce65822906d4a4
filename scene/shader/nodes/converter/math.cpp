// Nodes that work on single numbers.
#include "scene/shader/nodes/converter/math.h"

#include "scene/shader/node_list.h"

namespace tandem::scene {

using namespace socket;
using kernel::uint;

SvmFloat emit_math(NodeCompiler &node, uint operation, SvmFloat a, SvmFloat b, SvmFloat c) {
  return node.emit(kernel::SvmMath{operation, a, b, c, new_float}).result;
}

SvmVector emit_math(NodeCompiler &node, uint operation, SvmVector a, SvmVector b, SvmVector c) {
  return for_each_component(
      [&](auto axis) { return emit_math(node, operation, a.*axis, b.*axis, c.*axis); });
}

SvmFloat emit_saturate(NodeCompiler &node, SvmFloat value) {
  return emit_math(node, kernel::MATH_CLAMP, value, constant(0.0f), constant(1.0f));
}

namespace {

struct MathMode {
  const char *name;
  uint operation;
};

constexpr MathMode math_modes[] = {
    {"add", kernel::MATH_ADD},
    {"subtract", kernel::MATH_SUBTRACT},
    {"multiply", kernel::MATH_MULTIPLY},
    {"divide", kernel::MATH_DIVIDE},
    {"multiply_add", kernel::MATH_MULTIPLY_ADD},
    {"sine", kernel::MATH_SINE},
    {"cosine", kernel::MATH_COSINE},
    {"tangent", kernel::MATH_TANGENT},
    {"sinh", kernel::MATH_SINH},
    {"cosh", kernel::MATH_COSH},
    {"tanh", kernel::MATH_TANH},
    {"arcsine", kernel::MATH_ARCSINE},
    {"arccosine", kernel::MATH_ARCCOSINE},
    {"arctangent", kernel::MATH_ARCTANGENT},
    {"power", kernel::MATH_POWER},
    {"logarithm", kernel::MATH_LOGARITHM},
    {"minimum", kernel::MATH_MINIMUM},
    {"maximum", kernel::MATH_MAXIMUM},
    {"round", kernel::MATH_ROUND},
    {"less_than", kernel::MATH_LESS_THAN},
    {"greater_than", kernel::MATH_GREATER_THAN},
    {"modulo", kernel::MATH_MODULO},
    {"floored_modulo", kernel::MATH_FLOORED_MODULO},
    {"absolute", kernel::MATH_ABSOLUTE},
    {"arctan2", kernel::MATH_ARCTAN2},
    {"floor", kernel::MATH_FLOOR},
    {"ceil", kernel::MATH_CEIL},
    {"fraction", kernel::MATH_FRACTION},
    {"trunc", kernel::MATH_TRUNCATE},
    {"snap", kernel::MATH_SNAP},
    {"wrap", kernel::MATH_WRAP},
    {"pingpong", kernel::MATH_PING_PONG},
    {"sqrt", kernel::MATH_SQRT},
    {"inversesqrt", kernel::MATH_INVERSE_SQRT},
    {"sign", kernel::MATH_SIGN},
    {"exponent", kernel::MATH_EXPONENT},
    {"radians", kernel::MATH_RADIANS},
    {"degrees", kernel::MATH_DEGREES},
    {"smoothmin", kernel::MATH_SMOOTH_MINIMUM},
    {"smoothmax", kernel::MATH_SMOOTH_MAXIMUM},
    {"compare", kernel::MATH_COMPARE},
};

void compile_math(NodeCompiler &node) {
  const uint operation = math_modes[node.choice("math_type")].operation;
  const SvmFloat a = node.number("value1");
  const SvmFloat b = operands_of(operation) > 1 ? node.number("value2") : SvmFloat{};
  const SvmFloat c = operands_of(operation) > 2 ? node.number("value3") : SvmFloat{};
  const SvmFloat result = emit_math(node, operation, a, b, c);
  node.set("value", node.flag("use_clamp") ? emit_saturate(node, result) : result);
}

void compile_clamp(NodeCompiler &node) {
  const SvmFloat value = node.number("value");
  const SvmFloat first = node.number("min");
  const SvmFloat second = node.number("max");
  const bool sorts = node.text("clamp_type") == "range";
  const SvmFloat low = sorts ? emit_math(node, kernel::MATH_MINIMUM, first, second) : first;
  const SvmFloat high = sorts ? emit_math(node, kernel::MATH_MAXIMUM, first, second) : second;
  node.set("result", emit_math(node, kernel::MATH_CLAMP, value, low, high));
}

} // namespace

NodeType math_node() {
  return {"math",
          {choice("math_type", names_of(math_modes)), boolean("use_clamp"), number("value1", 0.5f),
           number("value2", 0.5f), number("value3")},
          {number("value")},
          compile_math,
          "Here and in other converters, an overflow gives ±1e38 where Cycles has an infinity."};
}

NodeType clamp_node() {
  return {"clamp",
          {choice("clamp_type", {"minmax", "range"}), number("value", 1), number("min"),
           number("max", 1)},
          {number("result")},
          compile_clamp};
}

} // namespace tandem::scene
