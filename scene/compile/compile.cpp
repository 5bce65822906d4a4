#include "scene/compile/compile.h"

#include "kernel/host/embedded.h"
#include "scene/compile/film/camera.h"
#include "scene/compile/film/passes.h"
#include "scene/compile/lights/lights.h"
#include "scene/compile/volumes/volumes.h"

#include <algorithm>
#include <cmath>
#include <utility>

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
          .world_hidden_from = scene.world.hidden_from,
          .rough_diffuse = static_cast<uint>(integrator.rough_diffuse),
          .cubic_bump_correction = integrator.cubic_bump_correction ? 1U : 0U};
}

// Those that settings call for, rather than shaders.
kernel::Features features_of_settings(const Scene &scene,
                                      const kernel::KernelIntegrator &integrator) {
  const bool depends_on_path =
      integrator.transparent_glass_alpha >= 0 || integrator.filter_glossy > 0 ||
      integrator.reflective_caustics == 0 || integrator.refractive_caustics == 0;
  const bool hides =
      scene.world.hidden_from != 0 ||
      std::any_of(scene.objects.begin(), scene.objects.end(),
                  [](const Object &object) {
                    return object.hidden_from != 0 || object.holdout || object.catches_shadows;
                  }) ||
      std::any_of(scene.lights.begin(), scene.lights.end(),
                  [](const Light &light) { return light.hidden_from != kernel::RAY_CAMERA; });
  return (depends_on_path ? kernel::FEATURE_PATH_STATE : 0) |
         (hides ? kernel::FEATURE_VISIBILITY : 0);
}

void compile_passes(const Scene &scene, const kernel::PassChoice &passes, kernel::FlatScene &flat,
                    util::Log &log) {
  flat.constants.film = lay_out_film(with_needed_passes(scene, passes));
  flat.constants.features |=
      flat.constants.film.channels > kernel::BASIC_CHANNELS ? kernel::FEATURE_PASSES : 0;
  const kernel::KernelShader &world = flat.shaders[world_shader];
  if (has_shadow_catcher(scene) && !scene.film.transparent_background &&
      world.emission_program == NO_INDEX && is_zero(unpack3(world.constant_emission))) {
    log.info_once({}, "caught shadows do not show on a black world: add --transparent or --env");
  }
  const MatteIds ids = matte_ids(scene, passes);
  for (std::size_t i = 0; i < ids.objects.size(); i++) {
    flat.objects[i].name_id = ids.objects[i];
    flat.objects[i].asset_id = ids.assets[i];
  }
}

// Those that are written afresh each time.
void clear_placed_arrays(kernel::FlatScene &flat) {
  flat.motions.clear();
  flat.volumes.clear();
}

} // namespace

void Compiler::compile(const Scene &scene, const kernel::PassChoice &passes, const Changes &changes,
                       kernel::FlatScene &flat, util::Log &log) {
  if (is_validated_) {
    validate(scene.camera, scene.film);
  } else {
    validate(scene);
    flat.ggx_tables.assign(kernel::ggx_tables().begin(), kernel::ggx_tables().end());
    is_validated_ = true;
  }
  const bool keeps_passes = std::exchange(passes_, passes) == passes;
  if (is_live_ && is_whole_ && keeps_passes && !changes.more_than_camera &&
      scene.camera.motion.empty()) {
    replace_camera(scene.camera, scene.film, flat);
    find_volumes_at_camera(scene, flat, log);
    return;
  }
  is_whole_ = false;
  const bool is_edited = changes.more_than_camera || !keeps_passes;
  light_inputs_.world += changes.daylight || (is_edited && !is_live_) ? 1 : 0;
  light_inputs_.emitters += is_edited ? 1 : 0;
  light_inputs_.geometry += is_edited ? 1 : 0;
  light_inputs_.view++;
  if (changes.textures) {
    textures_.clear();
  }
  if (!shading_ || changes.shaders || !keeps_passes) {
    flat.constants.features = 0;
    shading_.reset();
    flat.tables.clear();
    flat.svm_words.clear();
    std::vector<ShaderFacts> facts = compile_shaders(scene, passes_, textures_, flat, log);
    shading_ = {std::move(facts), flat.shaders, flat.tables.size(), flat.constants.features};
  }
  place(scene, changes.meshes, flat, log);
  is_whole_ = true;
}

void Compiler::place(const Scene &scene, std::span<const Index> changed_meshes,
                     kernel::FlatScene &flat, util::Log &log) {
  lights_.withdraw(flat);
  flat.constants = {.integrator = compile_integrator(scene)};
  flat.shaders = shading_->records;
  flat.tables.resize(shading_->table_size);
  flat.constants.features = shading_->features;
  clear_placed_arrays(flat);

  compile_camera(scene.camera, scene.film, flat);
  geometry_.compile(scene, shading_->facts, changed_meshes, flat);
  compile_passes(scene, passes_, flat, log);
  compile_volumes(scene, shading_->facts, flat, log);
  flat.constants.features |= features_of_settings(scene, flat.constants.integrator);
  lights_.update(scene, shading_->facts, light_inputs_, flat, log);
}

kernel::FlatScene compile(const Scene &scene, util::Log &log, const TracerMaker &make_tracer,
                          const kernel::PassChoice &passes) {
  kernel::FlatScene flat;
  Compiler(make_tracer).compile(scene, passes, {}, flat, log);
  return flat;
}

} // namespace tandem::scene
