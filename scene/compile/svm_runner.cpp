#include "scene/compile/svm_runner.h"

#include "kernel/volume/medium.h"

namespace tandem::scene {

void run_pure_instruction(const kernel::uint *words, float *stack) {
  const kernel::SceneView no_scene{};
  const kernel::ShadingPoint no_point{};
  kernel::float3 no_color{};
  svm_step({&no_scene, &no_point, stack}, words[0], &words[1], &no_color, &no_color);
}

kernel::float3 emission_at(const kernel::SceneView &view, const kernel::ShadingPoint &point) {
  return shader_emission(&view, &point);
}

float extinction_at(const kernel::SceneView &view, kernel::uint volume, kernel::float3 position) {
  const kernel::Stretch stretch = {.origin = position,
                                   .direction = {0, 0, 1},
                                   .ray_kind = kernel::RAY_CAMERA,
                                   .count = 1,
                                   .volumes = {volume}};
  kernel::Medium medium;
  medium_at(&view, &stretch, 0, &medium);
  return all_finite(medium.extinction) ? largest(medium.extinction) : 0;
}

} // namespace tandem::scene
