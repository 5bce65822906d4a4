#include "scene/compile/compile.h"

#include "kernel/host/embedded.h"
#include "scene/compile/camera.h"
#include "scene/compile/geometry.h"
#include "scene/compile/lights.h"
#include "scene/compile/volumes.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::uint;

kernel::KernelIntegrator compile_integrator(const Scene &scene) {
  const Integrator &integrator = scene.integrator;
  const Film &film = scene.film;
  const bool through_glass = film.transparent_background && film.transparent_glass_roughness >= 0;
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
          .transparent_background = film.transparent_background ? 1U : 0U,
          .transparent_glass_alpha =
              through_glass ? kernel::square(film.transparent_glass_roughness) : -1,
          .max_volume_bounces = limit(integrator.max_volume_bounces),
          .filter_glossy = integrator.filter_glossy,
          .reflective_caustics = integrator.reflective_caustics ? 1U : 0U,
          .refractive_caustics = integrator.refractive_caustics ? 1U : 0U,
          .world_hidden_from = scene.world.hidden_from};
}

// Those that settings call for, rather than shaders.
uint features_of_settings(const Scene &scene, const kernel::KernelIntegrator &integrator) {
  const bool depends_on_path =
      integrator.transparent_glass_alpha >= 0 || integrator.filter_glossy > 0 ||
      integrator.reflective_caustics == 0 || integrator.refractive_caustics == 0;
  const bool hides =
      scene.world.hidden_from != 0 ||
      std::any_of(scene.objects.begin(), scene.objects.end(),
                  [](const Object &object) { return object.hidden_from != 0 || object.holdout; }) ||
      std::any_of(scene.lights.begin(), scene.lights.end(),
                  [](const Light &light) { return light.hidden_from != kernel::RAY_CAMERA; });
  return (depends_on_path ? kernel::FEATURE_PATH_STATE : 0) |
         (hides ? kernel::FEATURE_VISIBILITY : 0);
}

} // namespace

kernel::FlatScene compile(const Scene &scene, util::Log &log, const TracerMaker &make_tracer) {
  validate(scene);
  kernel::FlatScene flat;
  compile_camera(scene.camera, scene.film, flat);
  flat.constants.integrator = compile_integrator(scene);
  flat.ggx_tables.assign(kernel::ggx_tables().begin(), kernel::ggx_tables().end());
  const std::vector<ShaderFacts> shaders = compile_shaders(scene, flat, log);
  compile_geometry(scene, shaders, flat);
  compile_volumes(scene, shaders, flat, log);
  compile_lights(scene, shaders, make_tracer, flat, log);
  flat.constants.features = kernel::with_implied_features(
      flat.constants.features | features_of_settings(scene, flat.constants.integrator));
  return flat;
}

} // namespace tandem::scene
