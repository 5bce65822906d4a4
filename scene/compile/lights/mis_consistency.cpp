#include "scene/compile/lights/mis_consistency.h"

#include <algorithm>

namespace tandem::scene {
namespace {

bool asks_for_kind_of_ray(const Shader &shader) {
  const std::vector<Node> &nodes = shader.graph.nodes();
  const auto is_telling = [&](const std::optional<Link> &link) {
    return link && nodes[link->node].type->name == "light_path" &&
           nodes[link->node].type->outputs[link->output].name != "is_camera_ray";
  };
  return std::ranges::any_of(
      nodes, [&](const Node &node) { return std::ranges::any_of(node.links, is_telling); });
}

} // namespace

bool picture_depends_on_light_sampling(const EvaluatedScene &scene,
                                       const std::vector<ShaderFacts> &shaders,
                                       const GeometryUsage &usage, const kernel::FlatScene &flat) {
  for (const Index i : usage.shaders) {
    const kernel::KernelShader &shader = flat.shaders[i];
    const bool lets_bounces_through =
        shader.transparency_program != NO_INDEX || (shader.flags & kernel::SHADER_ONLY_VOLUME) != 0;
    if ((lets_bounces_through && !shaders[i].transparent_shadows) ||
        asks_for_kind_of_ray(scene.shaders[i])) {
      return true;
    }
  }
  const auto has_no_shadow = [](const Light &light) {
    return light.visible_to_bounces &&
           (!light.casts_shadow || std::ranges::count(light.links.unblocking_sets, 0U) > 0);
  };
  return flat.constants.integrator.ambient_bounces != 0 || !scene.world.casts_shadow ||
         scene.world.max_bounces < scene.integrator.max_bounces ||
         std::ranges::any_of(scene.lights, has_no_shadow) || usage.hides_from_some_rays ||
         asks_for_kind_of_ray(scene.shaders[world_shader]);
}

} // namespace tandem::scene
