#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

// Not yet limited to 0 to 1, nor squared.
SvmFloat emit_slope(NodeCompiler &node, const std::string &type, SvmVector p) {
  if (type == "diagonal") {
    return emit_dot(node, p, constant(kernel::float3{0.5f, 0.5f, 0}));
  }
  if (type == "radial") {
    const SvmFloat angle = emit_math(node, kernel::MATH_ARCTAN2, p.y, p.x);
    return emit_math(node, kernel::MATH_MULTIPLY_ADD, angle, constant(1 / TWO_PI), constant(0.5f));
  }
  if (type == "spherical" || type == "quadratic_sphere") {
    // Just below one, so that a unit vector gives zero however it was rounded.
    return emit_math(node, kernel::MATH_SUBTRACT, constant(0.999999f), emit_length(node, p));
  }
  return p.x;
}

void compile_gradient(NodeCompiler &node) {
  const std::string &type = node.text("gradient_type");
  SvmFloat result =
      emit_saturate(node, emit_slope(node, type, texture_vector(node, emit_generated)));
  if (type == "quadratic" || type == "quadratic_sphere") {
    result = emit_math(node, kernel::MATH_MULTIPLY, result, result);
  } else if (type == "easing") {
    const SvmFloat one = constant(1.0f);
    const kernel::SvmMapRange ease = {.shape = kernel::RANGE_SMOOTH,
                                      .value = result,
                                      .from_end = one,
                                      .to_end = one,
                                      .result = new_float};
    result = node.emit(ease).result;
  }
  node.set("color", result);
  node.set("fac", result);
}

} // namespace

NodeType gradient_texture_node() {
  return {"gradient_texture",
          texture_inputs({choice("gradient_type", {"linear", "quadratic", "easing", "diagonal",
                                                   "radial", "quadratic_sphere", "spherical"}),
                          vector("vector")}),
          {color("color"), number("fac")},
          compile_gradient};
}

} // namespace tandem::scene
