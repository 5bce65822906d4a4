// Nodes that adjust a colour, or take it apart.
#include "scene/shader/nodes/converter/color.h"

#include "kernel/math/color.h"
#include "scene/shader/node_list.h"

namespace tandem::scene {

using namespace socket;

kernel::uint add_color_table(NodeCompiler &node, std::vector<float> table, std::size_t width) {
  for (std::size_t i = 0; i < table.size(); i += width) {
    const kernel::float3 color =
        from_rec709(node.working_space(), {table[i], table[i + 1], table[i + 2]});
    table[i] = color.x;
    table[i + 1] = color.y;
    table[i + 2] = color.z;
  }
  return node.table(table);
}

namespace {

void compile_invert(NodeCompiler &node) {
  const SvmVector given = node.vector("color");
  const SvmVector inverse = emit_math(node, kernel::MATH_SUBTRACT, repeated(constant(1.0f)), given);
  node.set("color", emit_mix(node, given, inverse, node.number("fac")));
}

void compile_gamma(NodeCompiler &node) {
  const SvmVector given = node.vector("color");
  node.set("color", emit_math(node, kernel::MATH_GAMMA, given, repeated(node.number("gamma"))));
}

// Contrast stretches the colour about a grey of one half.
void compile_brightness(NodeCompiler &node) {
  const SvmVector given = node.vector("color");
  const SvmFloat contrast = node.number("contrast");
  const SvmFloat slope = emit_math(node, kernel::MATH_ADD, contrast, constant(1.0f));
  const SvmFloat lift =
      emit_math(node, kernel::MATH_MULTIPLY_ADD, contrast, constant(-0.5f), node.number("bright"));
  const SvmVector result =
      emit_math(node, kernel::MATH_MULTIPLY_ADD, given, repeated(slope), repeated(lift));
  node.set("color", emit_math(node, kernel::MATH_MAXIMUM, result, SvmVector{}));
}

// A hue of one half changes nothing.
void compile_hsv(NodeCompiler &node) {
  const SvmVector given = node.vector("color");
  SvmVector hsv = emit_color_model(node, kernel::RGB_TO_HSV, given);
  const SvmFloat turn = emit_math(node, kernel::MATH_SUBTRACT, node.number("hue"), constant(0.5f));
  hsv.x = emit_math(node, kernel::MATH_FRACTION, emit_math(node, kernel::MATH_ADD, hsv.x, turn));
  hsv.y =
      emit_saturate(node, emit_math(node, kernel::MATH_MULTIPLY, hsv.y, node.number("saturation")));
  hsv.z = emit_math(node, kernel::MATH_MULTIPLY, hsv.z, node.number("value"));
  const SvmVector changed = emit_color_model(node, kernel::HSV_TO_RGB, hsv);
  const SvmVector result = emit_mix(node, given, changed, node.number("fac"));
  node.set("color", emit_math(node, kernel::MATH_MAXIMUM, result, SvmVector{}));
}

Socket color_type() {
  return choice("color_type", {"rgb", "hsv", "hsl"});
}

SvmVector converted(NodeCompiler &node, SvmVector given, kernel::uint if_hsv, kernel::uint if_hsl) {
  const std::string &type = node.text("color_type");
  return type == "rgb" ? given : emit_color_model(node, type == "hsv" ? if_hsv : if_hsl, given);
}

void compile_combine(NodeCompiler &node) {
  const SvmVector parts = {node.number("r"), node.number("g"), node.number("b")};
  node.set("color", converted(node, parts, kernel::HSV_TO_RGB, kernel::HSL_TO_RGB));
}

void compile_separate(NodeCompiler &node) {
  const SvmVector parts =
      converted(node, node.vector("color"), kernel::RGB_TO_HSV, kernel::RGB_TO_HSL);
  node.set("r", parts.x);
  node.set("g", parts.y);
  node.set("b", parts.z);
}

void compile_luminance(NodeCompiler &node) {
  node.set("val", emit_dot(node, node.vector("color"),
                           constant(luminance_weights_in(node.working_space()))));
}

} // namespace

NodeType invert_node() {
  return {"invert", {number("fac", 1), color("color")}, {color("color")}, compile_invert};
}

NodeType gamma_node() {
  return {"gamma", {color("color"), number("gamma", 1)}, {color("color")}, compile_gamma};
}

NodeType brightness_contrast_node() {
  return {"brightness_contrast",
          {color("color"), number("bright"), number("contrast")},
          {color("color")},
          compile_brightness};
}

NodeType hsv_node() {
  return {"hsv",
          {number("hue", 0.5f), number("saturation", 1), number("value", 1), number("fac", 1),
           color("color")},
          {color("color")},
          compile_hsv};
}

NodeType combine_color_node() {
  return {"combine_color",
          {color_type(), number("r"), number("g"), number("b")},
          {color("color")},
          compile_combine};
}

NodeType separate_color_node() {
  return {"separate_color",
          {color_type(), color("color")},
          {number("r"), number("g"), number("b")},
          compile_separate};
}

NodeType rgb_to_bw_node() {
  return {"rgb_to_bw", {color("color")}, {number("val")}, compile_luminance};
}

} // namespace tandem::scene
