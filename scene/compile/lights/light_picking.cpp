#include "scene/compile/lights/light_picking.h"

#include "kernel/light/beam.h"
#include "scene/compile/lights/distribution.h"
#include "scene/compile/lights/instanced_lights.h"
#include "scene/compile/lights/light_tree.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::uint;

// What decides how often each light is picked.
struct LightFacts {
  std::span<const double> lamp_powers;
  std::span<const kernel::KernelMeshLight> singles;
  std::vector<double> areas; // Of those.
  ShaderValues emission;
  InstancedLights instances;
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

// Likewise, strong lamps are usually far off, and glowing meshes among what they light. Takes the
// meshes' weights, as shares of the near lights', and returns what they were scaled by.
double lift_faint_meshes(std::span<double> meshes) {
  const double share = std::accumulate(meshes.begin(), meshes.end(), 0.0);
  if (!(share > 0 && share < 0.5)) {
    return 1;
  }
  // Odds of 1 to 100 become 1 to 3, and 1 to a million 1 to 30.
  const double factor = std::pow(share / (1 - share), 0.25 - 1);
  for (double &weight : meshes) {
    weight *= factor;
  }
  return factor;
}

template <class Function> ShaderValues map_values(ShaderValues values, const Function &function) {
  for (auto &[shader, value] : values) {
    value = function(value);
  }
  return values;
}

// Of the single triangles and then the whole instances, from each shader's weight per area.
void append_mesh_weights(const LightFacts &facts, const ShaderValues &densities,
                         const kernel::FlatScene &flat, std::vector<double> &weights) {
  for (std::size_t i = 0; i < facts.singles.size(); i++) {
    weights.push_back(facts.areas[i] *
                      densities.at(triangle_shader(flat, facts.singles[i].triangle)));
  }
  facts.instances.append_weights(densities, weights);
}

// Each light's power, or irradiance.
std::vector<double> weigh_lights(const LightFacts &facts, const kernel::FlatScene &flat) {
  std::vector<double> weights(facts.lamp_powers.begin(), facts.lamp_powers.end());
  // A spot is taken to be aimed at what matters, so its cone counts only where all space is in fog.
  const bool is_foggy = flat.constants.integrator.world_volume != NO_INDEX;
  for (std::size_t i = 0; is_foggy && i < weights.size(); i++) {
    const kernel::KernelLamp &lamp = flat.lamps[i];
    weights[i] *= lamp.type == kernel::LAMP_SPOT ? std::max(0.5 * (1 - lamp.cone), 1e-8) : 1;
  }
  append_mesh_weights(facts, map_values(facts.emission, power_per_area), flat, weights);
  return weights;
}

// Among a handful of lamps or quads, a tree's estimates cost more time than they save noise. But
// a volume may scatter right beside a lamp, where picking by power makes fireflies.
bool tree_pays(const std::vector<double> &weights, bool has_choice, const kernel::FlatScene &flat) {
  constexpr std::size_t handful = 8;
  const kernel::KernelLights &lights = flat.constants.lights;
  std::size_t halves = 0;
  for (std::size_t i = 0; i < weights.size(); i++) {
    if (weights[i] > 0 && i >= lights.first_instance) {
      return true;
    }
    if (weights[i] > 0 && !is_distant(flat, i)) {
      halves += i < lights.lamp_count ? 2 : 1;
    }
  }
  // A tree judges a ray by one point, and so would miss most of those that cross a beam.
  const bool has_beams = std::ranges::any_of(
      flat.lamps, [](const kernel::KernelLamp &lamp) { return kernel::lamp_has_beam(&lamp); });
  return halves > 2 * handful || (has_choice && halves > 0 && !flat.volumes.empty() && !has_beams);
}

// `densities` are the weights of the emissive shaders, per area.
LightPicks pick_by_weights(const std::vector<double> &weights, const ShaderValues &densities,
                           const LightFacts &facts, kernel::FlatScene &flat) {
  kernel::KernelLights &lights = flat.constants.lights;
  LightPicks picks;
  picks.cdfs.resize(lights.count + 1);
  facts.instances.append_records(false, flat);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0)) {
    lights.count = 0;
    picks.densities = map_values(densities, [](double) { return 0.0; });
    return picks;
  }
  write_distribution(weights, picks.cdfs.data());
  for (uint i = 0; i < lights.lamp_count; i++) {
    flat.lamps[i].probability = picks.cdfs[i + 1].below - picks.cdfs[i].below;
  }
  facts.instances.append_cdfs(densities, picks.cdfs, flat);
  picks.densities = map_values(densities, [&](double density) { return density / total; });
  return picks;
}

LightPicks pick_by_power(std::vector<double> weights, const LightFacts &facts,
                         kernel::FlatScene &flat) {
  const uint lamp_count = flat.constants.lights.lamp_count;
  double scale = balance_groups(flat, weights);
  lift_faint_lamps(std::span(weights).first(lamp_count));
  scale *= lift_faint_meshes(std::span(weights).subspan(lamp_count));
  const auto density = [&](double radiance) { return power_per_area(radiance) * scale; };
  return pick_by_weights(weights, map_values(facts.emission, density), facts, flat);
}

// As Cycles does without its tree: half for the lamps, all alike, and half for the meshes, by area.
LightPicks pick_evenly(const LightFacts &facts, kernel::FlatScene &flat) {
  std::vector<double> areas;
  append_mesh_weights(facts, map_values(facts.emission, [](double) { return 1.0; }), flat, areas);
  const auto lamps = static_cast<double>(facts.lamp_powers.size());
  const double area = std::accumulate(areas.begin(), areas.end(), 0.0);
  const double density = area > 0 ? std::max(lamps, 1.0) / area : 0;
  std::vector<double> weights(facts.lamp_powers.size(), 1.0);
  for (const double each : areas) {
    weights.push_back(each * density);
  }
  return pick_by_weights(weights, map_values(facts.emission, [&](double) { return density; }),
                         facts, flat);
}

LightPicks pick_by_tree(const EvaluatedScene &scene, const LightFacts &facts, bool is_cautious,
                        kernel::FlatScene &flat) {
  const kernel::KernelLights &lights = flat.constants.lights;
  flat.light_words.assign(lights.count, NO_INDEX);
  flat.light_words.resize(2 * std::size_t{lights.count}, kernel::as_uint(1.0f));
  facts.instances.append_records(true, flat);
  const kernel::SceneView view = view_of(flat);
  std::vector<Emitter> emitters(lights.count);
  tbb::parallel_for(uint{0}, lights.first_instance, [&](uint i) {
    if (i < lights.lamp_count) {
      emitters[i] = lamp_emitter(flat.lamps[i], facts.lamp_powers[i], flat);
      flat.lamps[i].probability = 1;
      return;
    }
    const double area = facts.areas[i - lights.lamp_count];
    flat.light_words[lights.count + i] =
        kernel::as_uint(area > 0 ? static_cast<float>(1 / area) : 0.0f);
    if (area > 0) {
      const kernel::KernelMeshLight light = facts.singles[i - lights.lamp_count];
      const double mean = facts.emission.at(triangle_shader(flat, light.triangle));
      emitters[i] = triangle_emitter(
          scene, view, light,
          is_cautious ? mean : triangle_emission(view, light.triangle, {&light.object, 1}, mean));
    }
  });
  std::vector<std::vector<Emitter>> subtrees = facts.instances.bound(
      scene, facts.emission, is_cautious, std::span(emitters).subspan(lights.first_instance));
  for (uint i = 0; i < lights.count; i++) {
    emitters[i].light = i;
  }
  LightTreeBuilder builder(is_cautious, flat);
  builder.append(std::move(emitters), 0);
  facts.instances.append_subtrees(std::move(subtrees), builder, flat);
  builder.finish();
  return {std::vector<kernel::KernelDistributionEntry>(lights.count + 1),
          map_values(facts.emission, [](double) { return 1.0; })};
}

} // namespace

LightPicks plan_light_picks(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                            std::span<const double> lamp_powers, const MeshLights &mesh_lights,
                            bool follows_cycles, kernel::FlatScene &flat) {
  LightFacts facts = {
      lamp_powers, mesh_lights.singles, {}, {}, InstancedLights(mesh_lights.shared, flat)};
  flat.light_nodes.clear();
  flat.light_words.clear();
  flat.mesh_lights = mesh_lights.singles;
  kernel::KernelLights &lights = flat.constants.lights;
  lights.lamp_count = static_cast<uint>(lamp_powers.size());
  lights.first_instance = lights.lamp_count + static_cast<uint>(facts.singles.size());
  lights.count = lights.first_instance + facts.instances.count();

  const kernel::SceneView view = view_of(flat);
  facts.areas.resize(facts.singles.size());
  tbb::parallel_for(std::size_t{0}, facts.areas.size(),
                    [&](std::size_t i) { facts.areas[i] = triangle_area(view, facts.singles[i]); });
  facts.emission = estimate_emission(mesh_lights, flat);
  for (auto &[shader, radiance] : facts.emission) {
    radiance =
        std::max<double>(radiance, follows_cycles ? average(shaders[shader].nominal_emission) : 0);
  }

  std::vector<double> weights = weigh_lights(facts, flat);
  const bool has_choice = std::ranges::count_if(weights, [](double each) { return each > 0; }) > 1;
  if (scene.integrator.use_light_tree &&
      (follows_cycles ? has_choice : tree_pays(weights, has_choice, flat))) {
    return pick_by_tree(scene, facts, follows_cycles, flat);
  }
  return follows_cycles && has_choice ? pick_evenly(facts, flat)
                                      : pick_by_power(std::move(weights), facts, flat);
}

} // namespace tandem::scene
