#include "scene/compile/compile.h"

#include "kernel/host/embedded.h"
#include "scene/compile/film/camera.h"
#include "scene/compile/film/passes.h"
#include "scene/compile/film/rare_passes.h"
#include "scene/compile/lights/lights.h"
#include "scene/compile/volumes/volumes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tandem::scene {
namespace {

using kernel::uint;

kernel::KernelIntegrator compile_integrator(const EvaluatedScene &scene) {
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
          .cubic_bump_correction = integrator.cubic_bump_correction ? 1U : 0U,
          .beam_widening = integrator.widens_beams ? std::min(integrator.filter_glossy, 1.0f) : 0,
          .ambient_bounces = integrator.ambient_factor != 0 ? limit(integrator.ambient_bounces) : 0,
          .ambient_factor = integrator.ambient_factor,
          .ambient_added = integrator.ambient_added,
          .ambient_distance = integrator.ambient_distance > 0
                                  ? std::min(integrator.ambient_distance, FAR_AWAY)
                                  : FAR_AWAY,
          .mist_falloff = film.mist_falloff,
          .pass_alpha_threshold = film.pass_alpha_threshold};
}

// Those that settings call for, rather than shaders or objects.
Features features_of_settings(const EvaluatedScene &scene,
                              const kernel::KernelIntegrator &integrator) {
  const bool depends_on_path =
      integrator.transparent_glass_alpha >= 0 || integrator.filter_glossy > 0 ||
      integrator.reflective_caustics == 0 || integrator.refractive_caustics == 0;
  const bool hides = scene.world.hidden_from != 0 ||
                     std::any_of(scene.lights.begin(), scene.lights.end(), [](const Light &light) {
                       return light.hidden_from != kernel::RAY_CAMERA;
                     });
  const bool has_fast_gi = integrator.ambient_bounces != 0 || integrator.ambient_added != 0;
  return (depends_on_path ? kernel::FEATURE_PATH_STATE : 0) |
         (has_fast_gi ? kernel::FEATURE_AMBIENT : 0) | (hides ? kernel::FEATURE_VISIBILITY : 0);
}

void compile_passes(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                    kernel::FlatScene &flat, util::Log &log) {
  flat.constants.film = lay_out_film(with_needed_passes(passes, scene.has_shadow_catcher));
  float *next = flat.constants.film.from_rec709;
  for (const Vector3 primary : {Vector3{1, 0, 0}, Vector3{0, 1, 0}, Vector3{0, 0, 1}}) {
    const Vector3 color = from_rec709(scene.film.working_space, primary);
    next = std::ranges::copy(std::array{color.x, color.y, color.z}, next).out;
  }
  for (const kernel::PassPlace &pass : passes_in(flat.constants.film)) {
    flat.constants.features |= pass.start >= kernel::BASIC_CHANNELS ? kernel::FEATURE_PASSES : 0;
    flat.constants.features |= kernel::is_light_pass(pass.kind) ? kernel::FEATURE_LIGHT_PASSES : 0;
  }
  flat.constants.features |=
      passes.kinds.contains(kernel::PASS_AMBIENT_OCCLUSION) ? kernel::FEATURE_AMBIENT : 0;
  flat.constants.integrator.world_light_group = light_group_index(scene.world.light_group, passes);
  const kernel::KernelShader &world = flat.shaders[world_shader];
  if (scene.has_shadow_catcher && !scene.film.transparent_background &&
      world.emission_program == NO_INDEX && is_zero(unpack3(world.constant_emission))) {
    log.info_once({}, "caught shadows do not show on a black world: add --transparent or --env");
  }
}

} // namespace

LightInputs Compiler::light_inputs(const EvaluatedScene &scene, const kernel::FlatScene &flat) {
  const SceneStamps &stamps = *scene.stamps;
  const Revision world = world_.join({stamps.world, shaders_.facts()[world_shader].revision});
  return {.world = world,
          .emitters = emitters_.join({world, scene.lights.revision(), stamps.integrator,
                                      shaders_.emission_revision(), geometry_.emitter_revision()}),
          .geometry = flat.placement,
          .surroundings = surroundings_.join({shaders_.revision(), shaders_.texel_revision()}),
          .view = view_.join({scene.camera_revision, stamps.bake,
                              static_cast<Revision>(scene.camera.width),
                              static_cast<Revision>(scene.camera.height)})};
}

void Compiler::update_lights(const EvaluatedScene &scene, kernel::FlatScene &flat, util::Log &log) {
  const auto step = log.time("compile lights");
  lights_.update(scene, shaders_.facts(), light_inputs(scene, flat), flat, log);
}

void Compiler::load_tiles(kernel::FlatScene &flat, util::Log &log) {
  const auto survey = [&](std::span<TileDemand *const> demands) {
    const auto tracer = make_tracer_(flat);
    const auto step = log.time("survey the textures");
    survey_textures(flat, *tracer, *render_pixel_, demands);
  };
  shaders_.load_tiles(survey, flat, log);
}

// The arrays that parts share are stacks, in the order in which the parts run here.
void Compiler::compile(const EvaluatedScene &evaluated, const kernel::PassChoice &passes,
                       kernel::FlatScene &flat, util::Log &log, TextureLimits limits) {
  // An edit checks what it changes.
  validation_.update({evaluated.stamps->scene}, [&] { validate(evaluated.authored); });
  validate(evaluated.camera, evaluated.film);
  if (flat.ggx_tables.empty()) {
    flat.ggx_tables.assign(kernel::ggx_tables().begin(), kernel::ggx_tables().end());
  }
  {
    const auto step = log.time("compile shaders and textures");
    shaders_.update(evaluated, passes, std::move(limits), flat, log);
  }
  const EvaluatedScene scene = frame_motion_.update(
      grids_.update(displacement_.update(evaluated, shaders_, flat, log), shaders_, flat, log));
  geometry_work_.update(GeometryCompiler::inputs(scene, shaders_), [&] {
    const auto step = log.time("compile geometry");
    lights_.withdraw(flat);
    geometry_.update(scene, shaders_, flat, log);
  });

  link_work_.update({scene.objects.revision(), scene.lights.revision(), scene.stamps->integrator,
                     scene.stamps->world, shaders_.passes_revision()},
                    [&] { links_ = compile_links(scene, passes, flat); });

  // The constants take microseconds, so they are made afresh.
  flat.constants = {.integrator = compile_integrator(scene)};
  flat.constants.integrator.has_links = flat.object_links.empty() ? 0 : 1;
  flat.constants.integrator.world_caustic_roles = links_.world_caustic_roles;
  flat.constants.features = shaders_.features() | geometry_.features() |
                            kernel::with_implied_features(grids_.features()) | links_.features |
                            features_of_settings(scene, flat.constants.integrator);
  flat.motions.resize(geometry_.ends().motions);
  compile_camera(scene.camera, scene.film, shaders_.filter_table(), flat);
  bake_.update(scene, flat, log);
  compile_passes(scene, passes, flat, log);
  compile_rare_passes(evaluated, passes, flat, log);

  volume_work_.update(volumes_.inputs(scene, shaders_, flat), [&] {
    const auto step = log.time("compile volumes");
    lights_.withdraw(flat);
    volumes_.update(scene, shaders_, geometry_, grids_, flat, log);
  });
  volumes_.set_constants(scene, flat, log);
  if (shaders_.settle_textures(flat, log) && make_tracer_ && render_pixel_ != nullptr) {
    // The survey renders, so it needs lights, which are then measured again with the tiles.
    const kernel::KernelConstants unlit = flat.constants;
    update_lights(scene, flat, log);
    load_tiles(flat, log);
    flat.constants = unlit;
    flat.constants.features |= kernel::FEATURE_TEXTURE_TILES;
  }
  update_lights(scene, flat, log);
}

kernel::FlatScene compile(const EvaluatedScene &scene, util::Log &log,
                          const TracerMaker &make_tracer, const kernel::PassChoice &passes) {
  kernel::FlatScene flat;
  Compiler(make_tracer).compile(scene, passes, flat, log);
  return flat;
}

} // namespace tandem::scene
