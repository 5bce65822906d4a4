// Nodes that mix two values.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/color.h"

namespace tandem::scene {

using namespace socket;
using kernel::uint;

namespace {

// The modes that work in HSV, numbered on from kernel::BLEND_*.
enum : uint { BLEND_HUE = kernel::BLEND_BURN + 1, BLEND_SATURATION, BLEND_VALUE, BLEND_COLOR };

struct BlendMode {
  const char *name;
  uint mode;
};

constexpr BlendMode blend_modes[] = {
    {"mix", kernel::BLEND_MIX},
    {"add", kernel::BLEND_ADD},
    {"multiply", kernel::BLEND_MULTIPLY},
    {"screen", kernel::BLEND_SCREEN},
    {"overlay", kernel::BLEND_OVERLAY},
    {"subtract", kernel::BLEND_SUBTRACT},
    {"divide", kernel::BLEND_DIVIDE},
    {"difference", kernel::BLEND_DIFFERENCE},
    {"darken", kernel::BLEND_DARKEN},
    {"lighten", kernel::BLEND_LIGHTEN},
    {"dodge", kernel::BLEND_DODGE},
    {"burn", kernel::BLEND_BURN},
    {"hue", BLEND_HUE},
    {"saturation", BLEND_SATURATION},
    {"value", BLEND_VALUE},
    {"color", BLEND_COLOR},
    {"soft_light", kernel::BLEND_SOFT_LIGHT},
    {"linear_light", kernel::BLEND_LINEAR_LIGHT},
    {"exclusion", kernel::BLEND_EXCLUSION},
};

SvmVector emit_hsv_blend(NodeCompiler &node, uint mode, SvmVector base, SvmVector layer,
                         SvmFloat factor) {
  SvmVector hsv = emit_color_model(node, kernel::RGB_TO_HSV, base);
  const SvmVector other = emit_color_model(node, kernel::RGB_TO_HSV, layer);
  // Grey has no hue to give, nor one to make more saturated.
  const auto has_hue = [&](SvmVector of) {
    return emit_math(node, kernel::MATH_ABSOLUTE, emit_math(node, kernel::MATH_SIGN, of.y));
  };
  SvmFloat share = constant(1.0f);
  if (mode == BLEND_VALUE) {
    hsv.z = emit_math(node, kernel::MATH_MIX, hsv.z, other.z, factor);
  } else if (mode == BLEND_SATURATION) {
    share = has_hue(hsv);
    hsv.y = emit_math(node, kernel::MATH_MIX, hsv.y, other.y, factor);
  } else {
    share = emit_math(node, kernel::MATH_MULTIPLY, has_hue(other), factor);
    hsv = {other.x, mode == BLEND_COLOR ? other.y : hsv.y, hsv.z};
  }
  return emit_mix(node, base, emit_color_model(node, kernel::HSV_TO_RGB, hsv), share);
}

// Which of a mix's two inputs can matter. The other is not compiled, so its images are not loaded.
struct Sides {
  bool first, second;
};

Sides sides_of(SvmFloat factor, bool clamps) {
  const std::optional<float> known = constant_value(factor);
  const float share = !known ? 0.5f : clamps ? kernel::saturate(*known) : *known;
  return {share != 1, share != 0};
}

SvmVector emit_blend(NodeCompiler &node, uint mode, bool clamps, const char *first,
                     const char *second) {
  const SvmFloat factor = node.number("fac");
  const Sides sides = sides_of(factor, clamps);
  const SvmVector base =
      sides.first || mode != kernel::BLEND_MIX ? node.vector(first) : SvmVector{};
  const SvmVector layer = sides.second ? node.vector(second) : SvmVector{};
  if (mode >= BLEND_HUE) {
    return emit_hsv_blend(node, mode, base, layer, clamps ? emit_saturate(node, factor) : factor);
  }
  return node.emit(kernel::SvmBlend{mode, clamps, factor, base, layer, new_vector}).result;
}

SvmVector saturated_if(NodeCompiler &node, std::string_view flag, SvmVector value) {
  const auto saturated = [&](auto axis) { return emit_saturate(node, value.*axis); };
  return node.flag(flag) ? for_each_component(saturated) : value;
}

void compile_legacy_mix(NodeCompiler &node) {
  const uint mode = blend_modes[node.choice("mix_type")].mode;
  const SvmVector result = emit_blend(node, mode, true, "color1", "color2");
  node.set("color", saturated_if(node, "use_clamp", result));
}

void compile_mix_color(NodeCompiler &node) {
  const uint mode = blend_modes[node.choice("blend_type")].mode;
  const SvmVector result = emit_blend(node, mode, node.flag("use_clamp"), "a", "b");
  node.set("result", saturated_if(node, "use_clamp_result", result));
}

void compile_mix_float(NodeCompiler &node) {
  const SvmFloat given = node.number("fac");
  const SvmFloat factor = node.flag("use_clamp") ? emit_saturate(node, given) : given;
  const Sides sides = sides_of(factor, false);
  const SvmFloat a = sides.first ? node.number("a") : SvmFloat{};
  const SvmFloat b = sides.second ? node.number("b") : SvmFloat{};
  node.set("result", emit_math(node, kernel::MATH_MIX, a, b, factor));
}

void compile_mix_vector(NodeCompiler &node) {
  node.set("result", emit_blend(node, kernel::BLEND_MIX, node.flag("use_clamp"), "a", "b"));
}

void compile_mix_components(NodeCompiler &node) {
  const SvmVector factor = saturated_if(node, "use_clamp", node.vector("fac"));
  const SvmVector a = node.vector("a");
  node.set("result", emit_math(node, kernel::MATH_MIX, a, node.vector("b"), factor));
}

void compile_split_weight(NodeCompiler &node) {
  const auto split = node.emit(
      kernel::SvmSplitWeight{node.number("weight"), node.number("fac"), new_float, new_float});
  node.set("weight1", split.first);
  node.set("weight2", split.second);
}

} // namespace

NodeType mix_node() {
  return {"mix",
          {choice("mix_type", names_of(blend_modes)), boolean("use_clamp"), number("fac", 0.5f),
           color("color1"), color("color2")},
          {color("color")},
          compile_legacy_mix};
}

NodeType mix_color_node() {
  return {"mix_color",
          {choice("blend_type", names_of(blend_modes)), number("fac", 0.5f), color("a"), color("b"),
           boolean("use_clamp_result"), boolean("use_clamp", true)},
          {color("result")},
          compile_mix_color};
}

NodeType mix_float_node() {
  return {"mix_float",
          {number("fac", 0.5f), number("a"), number("b"), boolean("use_clamp", true)},
          {number("result")},
          compile_mix_float};
}

NodeType mix_vector_node() {
  return {"mix_vector",
          {number("fac", 0.5f), vector("a"), vector("b"), boolean("use_clamp", true)},
          {vector("result")},
          compile_mix_vector};
}

NodeType mix_vector_non_uniform_node() {
  return {"mix_vector_non_uniform",
          {vector("fac", 0.5f), vector("a"), vector("b"), boolean("use_clamp", true)},
          {vector("result")},
          compile_mix_components};
}

NodeType mix_closure_weight_node() {
  return {"mix_closure_weight",
          {number("weight", 1), number("fac", 1)},
          {number("weight1"), number("weight2")},
          compile_split_weight};
}

} // namespace tandem::scene
