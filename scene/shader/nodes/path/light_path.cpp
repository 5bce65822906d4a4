// Nodes that ask about the ray, or trace their own.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

#include <algorithm>

namespace tandem::scene {

using namespace socket;

namespace {

constexpr std::array<std::pair<const char *, kernel::uint>, 15> questions = {{
    {"is_camera_ray", kernel::RAY_CAMERA},
    {"is_shadow_ray", kernel::RAY_SHADOW},
    {"is_diffuse_ray", kernel::RAY_DIFFUSE},
    {"is_glossy_ray", kernel::RAY_GLOSSY},
    {"is_singular_ray", kernel::RAY_SINGULAR},
    {"is_reflection_ray", kernel::RAY_REFLECTION},
    {"is_transmission_ray", kernel::RAY_TRANSMISSION},
    {"is_volume_scatter_ray", kernel::RAY_VOLUME_SCATTER},
    {"ray_length", kernel::ASK_RAY_LENGTH},
    {"ray_depth", kernel::ASK_DEPTH},
    {"diffuse_depth", kernel::ASK_DIFFUSE_DEPTH},
    {"glossy_depth", kernel::ASK_GLOSSY_DEPTH},
    {"transparent_depth", kernel::ASK_TRANSPARENT_DEPTH},
    {"transmission_depth", kernel::ASK_TRANSMISSION_DEPTH},
    {"portal_depth", kernel::ASK_PORTAL_DEPTH},
}};

void compile_light_path(NodeCompiler &node) {
  for (const auto &[output, question] : questions) {
    if (node.is_used(output)) {
      node.set(output, node.emit(kernel::SvmLightPath{question, new_float}).answer);
    }
  }
}

void compile_light_falloff(NodeCompiler &node) {
  const auto falloff = node.emit(kernel::SvmLightFalloff{
      node.number("strength"), node.number("smooth"), new_float, new_float, new_float});
  node.set("quadratic", falloff.quadratic);
  node.set("linear", falloff.linear);
  node.set("constant", falloff.unchanging);
}

void compile_occlusion(NodeCompiler &node) {
  const auto occlusion = node.emit(kernel::SvmOcclusion{
      .rays = static_cast<kernel::uint>(std::clamp(node.integer("samples"), 1, MAX_OCCLUSION_RAYS)),
      .inside = node.flag("inside") ? 1U : 0U,
      .only_local = node.flag("only_local") ? 1U : 0U,
      .distance = node.number("distance"),
      .color = node.vector("color"),
      .normal = closure_normal(node),
      .shaded_color = new_vector,
      .openness = new_float});
  node.set("color", occlusion.shaded_color);
  node.set("ao", occlusion.openness);
}

void compile_bevel(NodeCompiler &node) {
  const auto bevel = node.emit(kernel::SvmBevel{
      .rays = static_cast<kernel::uint>(std::clamp(node.integer("samples"), 1, MAX_BEVEL_RAYS)),
      .radius = node.number("radius"),
      .normal = input_normal(node),
      .shading_normal = node.viewpoint().normal,
      .result = new_vector});
  node.set("bevel", bevel.result);
}

} // namespace

NodeType light_path_node() {
  NodeType type = {"light_path",
                   {},
                   {},
                   compile_light_path,
                   "`portal_depth` stops at 127, and is zero for light samples and shadows."};
  for (const auto &question : questions) {
    type.outputs.push_back(number(question.first));
  }
  return type;
}

NodeType light_falloff_node() {
  return {"light_falloff",
          {number("strength", 100), number("smooth")},
          {number("quadratic"), number("linear"), number("constant")},
          compile_light_falloff};
}

NodeType ambient_occlusion_node() {
  return {"ambient_occlusion",
          {integer("samples", 16), color("color", 1), number("distance", 1), vector("normal"),
           boolean("inside"), boolean("only_local")},
          {color("color"), number("ao")},
          compile_occlusion,
          "A mesh whose emission depends on it is not sampled as a light."};
}

NodeType bevel_node() {
  return {
      "bevel",
      {integer("samples", 4), number("radius", 0.05f), vector("normal")},
      {vector("bevel")},
      compile_bevel,
      "With four samples, Cycles turns the normal at some edges of a cube a sixth more or less "
      "than at "
      "others; here all are alike. A mesh whose emission depends on it is not sampled as a light."};
}

} // namespace tandem::scene
