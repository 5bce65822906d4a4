#include "scene/compile/lights/clamp_watch.h"

#include "scene/compile/lights/pre_pass.h"

#include <cmath>
#include <utility>

namespace tandem::scene {
namespace {

constexpr double min_share_that_shows = 0.02;

int emission_exponent(const kernel::FlatScene &flat) {
  double sum = 1;
  for (const kernel::KernelLamp &lamp : flat.lamps) {
    sum += average(fabs(unpack3(lamp.emission)));
  }
  for (const kernel::KernelShader &shader : flat.shaders) {
    sum += average(fabs(unpack3(shader.constant_emission)));
  }
  return std::ilogb(sum);
}

// Without its tree, Cycles picks a strong light as seldom as any other, so that its samples are
// larger than ours by up to this factor.
float even_pick_factor(const kernel::KernelLights &lights) {
  const bool has_meshes = lights.count > lights.lamp_count;
  return static_cast<float>(std::max(lights.lamp_count, 1U) * (has_meshes ? 2 : 1));
}

} // namespace

bool ClampWatch::update(const EvaluatedScene &scene, const kernel::FlatScene &flat) {
  const Integrator &integrator = scene.integrator;
  const kernel::KernelLights &lights = flat.constants.lights;
  const Conditions now = {{integrator.clamp_direct, integrator.clamp_indirect},
                          emission_exponent(flat),
                          static_cast<kernel::uint>(scene.lights.size()),
                          integrator.use_light_tree};
  if (!probe_ || (probed_under_ == now && ++unprobed_changes_ <= max_unprobed_changes)) {
    return false;
  }
  probed_under_ = now;
  unprobed_changes_ = 0;
  const bool may_show = (now.limits[0] > 0 || now.limits[1] > 0) && lights.count > 1 &&
                        (is_live_ || repays_clamp_probe(scene));
  const float scale = integrator.use_light_tree ? 1 : 1 / even_pick_factor(lights);
  const bool shows = may_show && probe_(flat, scale) > min_share_that_shows;
  return std::exchange(clamp_shows_, shows) != shows;
}

void ClampWatch::forget() {
  probed_under_.reset();
  clamp_shows_ = false;
}

} // namespace tandem::scene
