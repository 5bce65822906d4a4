#include "scene/compile/shaders/svm_runner.h"

#include "kernel/svm/surface.h"
#include "kernel/volume/medium.h"

#include <array>
#include <utility>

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

kernel::float3 color_at(const kernel::SceneView &view, const kernel::ShadingPoint &point,
                        kernel::uint program) {
  return svm_run_color(&view, &point, program);
}

kernel::BsdfSample scatter_at(const kernel::SceneView &view, const kernel::ShadingPoint &point,
                              kernel::float3 random) {
  kernel::Closures closures;
  shader_closures(&view, &point, true, &closures);
  if (shader_has(&view, &point, kernel::SHADER_ONLY_VOLUME)) {
    closures.transparency = kernel::splat3(1);
  }
  return closures_albedo(&closures) > 0 ? bsdf_sample(&view, &point, &closures, random)
                                        : kernel::no_bsdf_sample();
}

float extinction_at(const kernel::SceneView &view, kernel::uint volume, kernel::float3 position,
                    kernel::uint pose) {
  using namespace kernel;
  constexpr std::array<std::pair<uint, BounceCounts>, ray_poses> poses = {{
      {RAY_CAMERA, {}},
      {RAY_SHADOW, {}},
      {RAY_SHADOW, {8, 2, 2, 2, 2}},
      {RAY_DIFFUSE | RAY_REFLECTION, {.all = 1, .diffuse = 1}},
      {RAY_GLOSSY | RAY_REFLECTION | RAY_SINGULAR, {.all = 1, .glossy = 1}},
      {RAY_GLOSSY | RAY_TRANSMISSION, {.all = 1, .transmission = 1}},
      {RAY_VOLUME_SCATTER, {.all = 1}},
      {RAY_VOLUME_SCATTER, {32, 8, 8, 8, 8}},
  }};
  const auto &[kind, bounces] = poses[pose % ray_poses];
  const VolumeSegment segment = {.origin = position,
                                 .direction = {0, 0, 1},
                                 .time = (static_cast<float>(pose % ray_poses) + 0.5f) / ray_poses,
                                 .ray_kind = kind,
                                 .bounces = bounces,
                                 .count = 1,
                                 .volumes = {volume}};
  kernel::Medium medium;
  medium_at(&view, &segment, 0, &medium);
  return all_finite(medium.sigma_t) ? max_component(medium.sigma_t) : 0;
}

} // namespace tandem::scene
