#include "scene/compile/lights/geometry_usage.h"

#include <algorithm>

namespace tandem::scene {
namespace {

bool hides_from_some_rays(Index hidden_from) {
  constexpr Index all =
      kernel::RAY_DIFFUSE | kernel::RAY_GLOSSY | kernel::RAY_TRANSMISSION | kernel::RAY_SHADOW;
  return (hidden_from & all) != 0 && (hidden_from & all) != all;
}

} // namespace

GeometryUsage gather_geometry_usage(const EvaluatedScene &scene, const kernel::FlatScene &flat) {
  GeometryUsage usage = {.hides_from_some_rays = std::ranges::any_of(
                             scene.objects, hides_from_some_rays, &Object::hidden_from)};
  std::vector<bool> is_used(flat.shaders.size());
  for (const kernel::KernelPart &part : flat.parts) {
    is_used[part.shader] = is_used[part.shader] || !is_retired(part);
  }
  for (Index i = 0; i < is_used.size(); i++) {
    if (is_used[i]) {
      usage.shaders.push_back(i);
    }
  }
  return usage;
}

} // namespace tandem::scene
