#include "scene/compile/compile.h"

#include "kernel/host/embedded.h"
#include "scene/compile/camera.h"
#include "scene/compile/geometry.h"
#include "scene/compile/lights.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::uint;

kernel::KernelIntegrator compile_integrator(const Integrator &integrator, const Film &film) {
  const auto limit = [](int bounces) {
    return static_cast<uint>(std::clamp(bounces, 0, MAX_BOUNCE_LIMIT));
  };
  const auto clamp = [](float value) { return value > 0 ? 3 * value : FAR_AWAY; };
  return {.seed = static_cast<uint>(integrator.seed),
          .strategy = static_cast<uint>(integrator.strategy),
          .min_bounces = limit(integrator.min_bounces),
          .max_bounces = limit(integrator.max_bounces),
          .max_diffuse_bounces = limit(integrator.max_diffuse_bounces),
          .max_glossy_bounces = limit(integrator.max_glossy_bounces),
          .max_transmission_bounces = limit(integrator.max_transmission_bounces),
          .min_transparent_bounces = limit(integrator.min_transparent_bounces),
          .max_transparent_bounces = limit(integrator.max_transparent_bounces),
          .clamp_direct = clamp(integrator.clamp_direct),
          .clamp_indirect = clamp(integrator.clamp_indirect),
          .transparent_background = film.transparent_background ? 1U : 0U};
}

} // namespace

kernel::FlatScene compile(const Scene &scene, util::Log &log) {
  validate(scene);
  kernel::FlatScene flat;
  compile_camera(scene.camera, scene.film, flat);
  flat.constants.integrator = compile_integrator(scene.integrator, scene.film);
  flat.ggx_tables.assign(kernel::ggx_tables().begin(), kernel::ggx_tables().end());
  const std::vector<ShaderFacts> shaders = compile_shaders(scene, flat, log);
  compile_geometry(scene, shaders, flat);
  compile_lights(scene, shaders, flat, log);
  return flat;
}

} // namespace tandem::scene
