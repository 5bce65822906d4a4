// Ramps and curves. Cycles' files hold them already sampled.
#include "scene/shader/nodes/converter/curves.h"

#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/color.h"
#include "util/error.h"

#include <fmt/format.h>

namespace tandem::scene {

using namespace socket;
using kernel::uint;

SvmFloat emit_curve(NodeCompiler &node, const std::vector<float> &samples, uint shape,
                    SvmFloat position) {
  if (samples.size() == 1) {
    return constant(samples[0]);
  }
  const auto last = static_cast<uint>(samples.size() - 1);
  // The builder cannot fold an instruction that reads the scene's tables.
  if (const std::optional<float> known = constant_value(position)) {
    const kernel::CurvePlace place = kernel::curve_place(shape, last, *known);
    return constant(kernel::nearest_finite(
        kernel::cross_fade(samples[place.first], samples[place.first + 1], place.share)));
  }
  return node.emit(kernel::SvmCurve{shape, node.table(samples), last, position, new_float}).result;
}

namespace {

// Warns if the list is empty. Throws util::Error if it ends in the middle of a sample.
bool has_samples(NodeCompiler &node, const char *type, const char *input, std::size_t channels) {
  const std::size_t count = node.numbers(input).size();
  if (count % channels != 0) {
    throw util::Error(fmt::format("'{}' of {} has {} numbers, but needs {} for each sample", input,
                                  type, count, channels));
  }
  if (count == 0) {
    node.warn(fmt::format("'{}' of {} is empty", input, type));
  }
  return count > 0;
}

void compile_ramp(NodeCompiler &node) {
  const uint shape = node.flag("interpolate") ? kernel::CURVE_LINEAR : kernel::CURVE_STEPPED;
  const SvmFloat position = node.number("fac");
  if (has_samples(node, "rgb_ramp", "ramp", 3)) {
    node.set("color", emit_curves(node, node.numbers("ramp"), shape, repeated(position)));
  }
  const std::vector<float> &alpha = node.numbers("ramp_alpha");
  node.set("alpha", alpha.empty() ? constant(1.0f) : emit_curve(node, alpha, shape, position));
}

uint curve_shape(NodeCompiler &node) {
  return node.flag("extrapolate") ? kernel::CURVE_EXTRAPOLATED : kernel::CURVE_LINEAR;
}

SvmFloat curve_position(NodeCompiler &node, SvmFloat value) {
  const SvmFloat start = node.number("min_x");
  const SvmFloat width = emit_math(node, kernel::MATH_SUBTRACT, node.number("max_x"), start);
  return emit_math(node, kernel::MATH_DIVIDE, emit_math(node, kernel::MATH_SUBTRACT, value, start),
                   width);
}

void compile_curves(NodeCompiler &node, const char *type) {
  SvmVector value = node.vector("value");
  if (has_samples(node, type, "curves", 3)) {
    const SvmVector position =
        for_each_component([&](auto axis) { return curve_position(node, value.*axis); });
    const SvmVector mapped = emit_curves(node, node.numbers("curves"), curve_shape(node), position);
    value = emit_mix(node, value, mapped, node.number("fac"));
  }
  node.set("value", value);
}

void compile_float_curve(NodeCompiler &node) {
  SvmFloat value = node.number("value");
  if (has_samples(node, "float_curve", "curve", 1)) {
    const SvmFloat mapped =
        emit_curve(node, node.numbers("curve"), curve_shape(node), curve_position(node, value));
    value = emit_math(node, kernel::MATH_MIX, value, mapped, node.number("fac"));
  }
  node.set("value", value);
}

NodeType curve_node(const char *name, const char *samples, const Socket &value,
                    void (*compile)(NodeCompiler &)) {
  return {name,
          {numbers(samples), unlinkable(number("min_x")), unlinkable(number("max_x", 1)),
           boolean("extrapolate", true), number("fac"), value},
          {value},
          compile};
}

} // namespace

SvmVector emit_curves(NodeCompiler &node, const std::vector<float> &samples, uint shape,
                      SvmVector position) {
  const auto channel = [&](std::size_t first, SvmFloat at) {
    std::vector<float> own(samples.size() / 3);
    for (std::size_t i = 0; i < own.size(); i++) {
      own[i] = samples[3 * i + first];
    }
    return emit_curve(node, own, shape, at);
  };
  return {channel(0, position.x), channel(1, position.y), channel(2, position.z)};
}

NodeType rgb_ramp_node() {
  return {"rgb_ramp",
          {numbers("ramp"), numbers("ramp_alpha"), boolean("interpolate", true), number("fac")},
          {color("color"), number("alpha")},
          compile_ramp,
          "`ramp_alpha` need not be as long as `ramp`; without it, alpha is 1."};
}

NodeType rgb_curves_node() {
  return curve_node("rgb_curves", "curves", color("value"),
                    [](NodeCompiler &node) { compile_curves(node, "rgb_curves"); });
}

NodeType vector_curves_node() {
  return curve_node("vector_curves", "curves", vector("value"),
                    [](NodeCompiler &node) { compile_curves(node, "vector_curves"); });
}

NodeType float_curve_node() {
  return curve_node("float_curve", "curve", number("value"), compile_float_curve);
}

} // namespace tandem::scene
