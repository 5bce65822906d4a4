#include "scene/compile/lights/lights.h"

#include "kernel/sampling/distribution.h"
#include "scene/compile/daylight/daylight.h"
#include "scene/compile/lights/distribution.h"
#include "scene/compile/lights/lamps.h"
#include "scene/compile/lights/light_brightness.h"
#include "scene/compile/lights/light_tree.h"
#include "scene/compile/lights/mesh_lights.h"
#include "scene/compile/lights/mis_consistency.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::uint;

// What decides how often each light is picked.
struct LightFacts {
  std::vector<double> lamp_powers; // For a sun or the world, irradiance.
  std::vector<double> areas;       // Of the mesh lights.
  std::map<uint, double> emission; // Of their shaders.
};

// Emission is two-sided.
double power_per_area(double radiance) {
  return 2 * std::numbers::pi * radiance;
}

bool is_distant(const kernel::FlatScene &flat, std::size_t light) {
  return light < flat.constants.lights.lamp_count && (flat.lamps[light].type == kernel::LAMP_SUN ||
                                                      flat.lamps[light].type == kernel::LAMP_WORLD);
}

// Power cannot be compared with irradiance without knowing where the receiver is, so near and
// distant lights get half of the samples each. Returns what the near lights' weights were scaled
// by.
double balance_groups(const kernel::FlatScene &flat, std::vector<double> &weights) {
  double near = 0;
  double distant = 0;
  for (std::size_t i = 0; i < weights.size(); i++) {
    (is_distant(flat, i) ? distant : near) += weights[i];
  }
  for (std::size_t i = 0; i < weights.size(); i++) {
    weights[i] = weights[i] > 0 ? weights[i] / (is_distant(flat, i) ? distant : near) : 0;
  }
  return near > 0 ? 1 / near : 0;
}

// A faint lamp may be the one that lights what the camera sees, so each keeps a part of an even
// share, however much brighter the others are.
void lift_faint_lamps(std::span<double> lamps) {
  for (double &weight : lamps) {
    weight = weight > 0 ? std::max(weight, 0.4 / static_cast<double>(lamps.size())) : 0;
  }
}

// Each light's power, or irradiance.
std::vector<double> weigh_lights(const LightFacts &facts, const kernel::FlatScene &flat) {
  std::vector<double> weights = facts.lamp_powers;
  // A spot is taken to be aimed at what matters, so its cone counts only where all space is in fog.
  const bool is_foggy = flat.constants.integrator.world_volume != NO_INDEX;
  for (std::size_t i = 0; is_foggy && i < weights.size(); i++) {
    const kernel::KernelLamp &lamp = flat.lamps[i];
    weights[i] *= lamp.type == kernel::LAMP_SPOT ? std::max(0.5 * (1 - lamp.cone), 1e-8) : 1;
  }
  for (std::size_t i = 0; i < facts.areas.size(); i++) {
    weights.push_back(facts.areas[i] *
                      power_per_area(facts.emission.at(mesh_light_shader(flat, i))));
  }
  return weights;
}

// Among a handful of lamps or quads, a tree's estimates cost more time than they save noise.
bool tree_pays(const std::vector<double> &weights, const kernel::FlatScene &flat) {
  constexpr std::size_t handful = 8;
  std::size_t halves = 0;
  for (std::size_t i = 0; i < weights.size(); i++) {
    if (weights[i] > 0 && !is_distant(flat, i)) {
      halves += i < flat.constants.lights.lamp_count ? 2 : 1;
    }
  }
  return halves > 2 * handful;
}

// `densities` are the weights of the emissive shaders, per area.
void pick_by_weights(const std::vector<double> &weights, const std::map<uint, double> &densities,
                     kernel::FlatScene &flat) {
  kernel::KernelLights &lights = flat.constants.lights;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0)) {
    lights.count = 0;
    return;
  }
  write_distribution(weights, flat.distributions.data());
  const kernel::SceneView view = view_of(flat);
  for (uint i = 0; i < lights.lamp_count; i++) {
    flat.lamps[i].probability = distribution_probability(&view, 0, i);
  }
  for (const auto &[shader, density] : densities) {
    flat.shaders[shader].light_density = static_cast<float>(density / total);
  }
}

void pick_by_power(std::vector<double> weights, const LightFacts &facts, kernel::FlatScene &flat) {
  const double near_scale = balance_groups(flat, weights);
  lift_faint_lamps(std::span(weights).first(flat.constants.lights.lamp_count));
  std::map<uint, double> densities;
  for (const auto &[shader, radiance] : facts.emission) {
    densities[shader] = power_per_area(radiance) * near_scale;
  }
  pick_by_weights(weights, densities, flat);
}

// As Cycles does without its tree: half for the lamps, all alike, and half for the meshes, by area.
void pick_evenly(const LightFacts &facts, kernel::FlatScene &flat) {
  const auto lamps = static_cast<double>(facts.lamp_powers.size());
  const double area = std::accumulate(facts.areas.begin(), facts.areas.end(), 0.0);
  const double density = area > 0 ? std::max(lamps, 1.0) / area : 0;
  std::vector<double> weights(facts.lamp_powers.size(), 1.0);
  for (const double each : facts.areas) {
    weights.push_back(each * density);
  }
  std::map<uint, double> densities;
  for (const auto &[shader, radiance] : facts.emission) {
    densities[shader] = density;
  }
  pick_by_weights(weights, densities, flat);
}

void pick_by_tree(const Scene &scene, const LightFacts &facts, bool is_cautious,
                  kernel::FlatScene &flat) {
  const kernel::KernelLights &lights = flat.constants.lights;
  const kernel::SceneView view = view_of(flat);
  std::vector<Emitter> emitters(lights.count);
  flat.light_words.assign(2 * std::size_t{lights.count}, NO_INDEX);
  tbb::parallel_for(uint{0}, lights.count, [&](uint i) {
    const std::size_t mesh_light = i - lights.lamp_count;
    const double area = i < lights.lamp_count ? 1 : facts.areas[mesh_light];
    if (i < lights.lamp_count) {
      emitters[i] = lamp_emitter(flat.lamps[i], facts.lamp_powers[i], flat);
      flat.lamps[i].probability = 1;
    } else if (area > 0) {
      emitters[i] =
          triangle_emitter(scene, view, flat.mesh_lights[mesh_light],
                           facts.emission.at(mesh_light_shader(flat, mesh_light)), is_cautious);
    }
    emitters[i].light = i;
    flat.light_words[lights.count + i] =
        kernel::as_uint(area > 0 ? static_cast<float>(1 / area) : 0.0f);
  });
  for (const auto &[shader, radiance] : facts.emission) {
    flat.shaders[shader].light_density = 1;
  }
  build_light_tree(std::move(emitters), is_cautious, flat);
}

// The survey knows nothing of light in volumes, or of a world that only some rays see.
bool suits_survey(const Scene &scene, const kernel::FlatScene &flat) {
  return scene.integrator.strategy == LightStrategy::MultipleImportance &&
         (flat.constants.features & kernel::FEATURE_VOLUMES) == 0 &&
         (scene.world.hidden_from & ~Index{kernel::RAY_CAMERA}) == 0;
}

// A world of one colour is best left to bounce rays, unless it is seen through openings. It may
// then take samples from suns, but not from other lights, of which the survey knows nothing.
std::optional<SampledWorld> plan_world(const Scene &scene, const ShaderFacts &shader,
                                       const KeptWorld &given, const TracerMaker &make_tracer,
                                       const kernel::FlatScene &flat, util::Log &log) {
  std::vector<kernel::KernelLamp> portals = given.portals;
  const uint suns = flat.constants.lights.sun_count;
  const bool varies = flat.shaders[world_shader].emission_program != NO_INDEX;
  const bool shines = varies || !is_zero(unpack3(flat.shaders[world_shader].constant_emission));
  const bool is_wanted = !portals.empty() || (varies && scene.world.importance_sampled);
  const bool may_pay = !varies && (suns > 0 || (flat.lamps.empty() && flat.mesh_lights.empty()));
  const bool may_survey = given.may_survey;
  if (!shines || !(is_wanted || (may_pay && may_survey))) {
    return std::nullopt;
  }
  SampledWorld world = {picture_of_world(scene, shader, flat)};
  world.plan = {given.follows_cycles ? cycles_plan(world.picture, std::move(portals))
                                     : usual_plan(world.picture, std::move(portals), !varies),
                given.sun_powers};
  world.plan.powers.push_back(world.picture.irradiance());
  if (may_survey && world.picture.integral > 0) {
    world.plan = plan_daylight(Survey(flat, make_tracer), world.picture, world.plan, flat);
    log.debug(fmt::format("sampling the world through {} portals gives {:.2g} times less noise",
                          world.plan.world.portals.size(), world.plan.gain));
  }
  // A scene's first shadow rays cost more than those of one more light.
  if (!is_wanted && !(world.plan.gain > (suns > 0 ? 1.5 : 2.0))) {
    return std::nullopt;
  }
  return world;
}

} // namespace

void compile_lights(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                    const TracerMaker &make_tracer, bool clamp_shows,
                    std::optional<KeptWorld> &kept, kernel::FlatScene &flat, util::Log &log) {
  kernel::KernelLights &lights = flat.constants.lights;
  lights.world_shader = world_shader;
  LightFacts facts = {.lamp_powers = compile_lamps(scene, shaders, flat, log)};
  scale_by_shaders(facts.lamp_powers, flat);
  const bool follows_cycles = clamp_shows || picture_depends_on_light_sampling(scene, flat);
  find_mesh_lights(scene, shaders, follows_cycles, flat);
  mark_twin_emitters(flat);
  KeptWorld now = {compile_portals(scene, log)};
  now.sun_powers.assign(facts.lamp_powers.begin(), facts.lamp_powers.begin() + lights.sun_count);
  now.follows_cycles = follows_cycles;
  now.may_survey = make_tracer && !follows_cycles && suits_survey(scene, flat);
  if (!kept || kept->sun_powers != now.sun_powers || kept->may_survey != now.may_survey ||
      kept->follows_cycles != follows_cycles ||
      !std::ranges::equal(std::as_bytes(std::span(kept->portals)),
                          std::as_bytes(std::span(now.portals)))) {
    now.world = plan_world(scene, shaders[world_shader], now, make_tracer, flat, log);
    kept = std::move(now);
  }
  const std::optional<SampledWorld> &world = kept->world;
  if (world) {
    append_world_lamp(
        scene.world,
        flat.shaders[world_shader].emission_program == NO_INDEX && kept->portals.empty(), flat);
    std::copy_n(world->plan.powers.begin(), lights.sun_count, facts.lamp_powers.begin());
    facts.lamp_powers.push_back(world->plan.powers.back());
  }
  lights.lamp_count = static_cast<uint>(flat.lamps.size());
  lights.count = lights.lamp_count + static_cast<uint>(flat.mesh_lights.size());
  flat.distributions.resize(lights.count + 1);
  if (world) {
    append_world_sampling(world->picture, world->plan.world, flat);
  }
  facts.areas = mesh_light_areas(flat);
  facts.emission = estimate_emission(flat);
  for (auto &[shader, radiance] : facts.emission) {
    radiance =
        std::max<double>(radiance, follows_cycles ? average(shaders[shader].nominal_emission) : 0);
    const bool varies = flat.shaders[shader].emission_program != NO_INDEX;
    flat.constants.features |= kernel::FEATURE_MESH_LIGHTS;
    flat.constants.features |= varies ? kernel::FEATURE_SHADED_LIGHTS : 0;
  }

  std::vector<double> weights = weigh_lights(facts, flat);
  const bool has_choice = std::ranges::count_if(weights, [](double each) { return each > 0; }) > 1;
  if (scene.integrator.use_light_tree && (follows_cycles ? has_choice : tree_pays(weights, flat))) {
    pick_by_tree(scene, facts, follows_cycles, flat);
  } else if (follows_cycles && has_choice) {
    pick_evenly(facts, flat);
  } else {
    pick_by_power(std::move(weights), facts, flat);
  }
  lights.world_probability = world ? flat.lamps[lights.lamp_count - 1].probability : 0.0f;
}

} // namespace tandem::scene
