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

bool hides_from_some_rays(Index hidden_from) {
  constexpr Index all =
      kernel::RAY_DIFFUSE | kernel::RAY_GLOSSY | kernel::RAY_TRANSMISSION | kernel::RAY_SHADOW;
  return (hidden_from & all) != 0 && (hidden_from & all) != all;
}

} // namespace

bool picture_depends_on_light_sampling(const Scene &scene, const kernel::FlatScene &flat) {
  std::vector<bool> is_seen(scene.shaders.size());
  is_seen[world_shader] = true;
  for (const kernel::KernelPart &part : flat.parts) {
    const kernel::KernelShader &shader = flat.shaders[part.shader];
    const bool lets_bounces_through =
        shader.transparency_program != NO_INDEX || (shader.flags & kernel::SHADER_ONLY_VOLUME) != 0;
    if (lets_bounces_through && (part.flags & kernel::PART_TRANSPARENT_SHADOW) == 0) {
      return true;
    }
    is_seen[part.shader] = true;
  }
  for (std::size_t i = 0; i < is_seen.size(); i++) {
    if (is_seen[i] && asks_for_kind_of_ray(scene.shaders[i])) {
      return true;
    }
  }
  const auto has_no_shadow = [](const Light &light) {
    return light.visible_to_bounces && !light.casts_shadow;
  };
  return !scene.world.casts_shadow || scene.world.max_bounces < scene.integrator.max_bounces ||
         std::ranges::any_of(scene.lights, has_no_shadow) ||
         std::ranges::any_of(scene.objects, hides_from_some_rays, &Object::hidden_from);
}

} // namespace tandem::scene
