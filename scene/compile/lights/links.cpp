#include "scene/compile/lights/links.h"

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::uint;

void mark_sets(const std::vector<std::uint32_t> &sets, std::span<uint> words) {
  for (const std::uint32_t set : sets) {
    words[set / 32] |= 1U << (set % 32);
  }
}

kernel::KernelLinks links_record(const Links &links, float ambient_distance,
                                 const kernel::PassChoice &passes) {
  kernel::KernelLinks record = {.receiver_set = links.receiver_set,
                                .blocker_set = links.blocker_set,
                                .light_group = light_group_index(links.light_group, passes),
                                .ambient_distance = ambient_distance};
  mark_sets(links.unlit_sets, record.unlit_sets);
  mark_sets(links.unblocking_sets, record.unblocking_sets);
  return record;
}

bool is_caustics_light(const World &world) {
  return world.is_caustics_light && world.importance_sampled;
}

bool has_caustics(const EvaluatedScene &scene) {
  const auto any = [](const auto &list, bool Links::*role) {
    return std::ranges::any_of(list, [&](const auto &placed) { return placed.links.*role; });
  };
  return (is_caustics_light(scene.world) || any(scene.lights, &Links::is_caustics_light)) &&
         any(scene.objects, &Links::is_caustics_caster) &&
         any(scene.objects, &Links::is_caustics_receiver);
}

bool needs_links(const EvaluatedScene &scene, const kernel::PassChoice &passes) {
  const auto unlinks = [](const auto &placed) {
    return !placed.links.unlit_sets.empty() || !placed.links.unblocking_sets.empty();
  };
  return std::ranges::any_of(passes.aovs, &kernel::Aov::is_light_group) || has_caustics(scene) ||
         std::ranges::any_of(scene.lights, unlinks) ||
         std::ranges::any_of(scene.objects, [&](const Object &object) {
           return unlinks(object) ||
                  (object.ambient_distance > 0 && scene.integrator.ambient_bounces > 0);
         });
}

} // namespace

uint light_group_index(const std::string &name, const kernel::PassChoice &passes) {
  const auto found = std::ranges::find_if(
      passes.aovs, [&](const kernel::Aov &aov) { return aov.is_light_group && aov.name == name; });
  return found != passes.aovs.end() ? static_cast<uint>(found - passes.aovs.begin()) : NO_INDEX;
}

LinkFacts compile_links(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                        kernel::FlatScene &flat) {
  flat.object_links.clear();
  if (!needs_links(scene, passes)) {
    return {};
  }
  const bool caustics = has_caustics(scene);
  const auto role = [&](bool has, uint bit) { return caustics && has ? bit : 0; };
  for (const Object &object : scene.objects) {
    flat.object_links.push_back(links_record(object.links, object.ambient_distance, passes));
    flat.object_links.back().caustic_roles =
        role(object.links.is_caustics_caster, kernel::CAUSTIC_CASTER) |
        role(object.links.is_caustics_receiver, kernel::CAUSTIC_RECEIVER);
  }
  for (const Light &light : scene.lights) {
    flat.object_links.push_back(links_record(light.links, 0, passes));
    flat.object_links.back().caustic_roles =
        role(light.links.is_caustics_light, kernel::CAUSTIC_LIGHT);
  }
  flat.written.object_links.note_all();
  return {
      kernel::with_implied_features(caustics ? kernel::FEATURE_CAUSTICS : kernel::FEATURE_LINKS),
      role(is_caustics_light(scene.world), kernel::CAUSTIC_LIGHT)};
}

} // namespace tandem::scene
