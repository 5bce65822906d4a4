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

bool needs_links(const EvaluatedScene &scene, const kernel::PassChoice &passes) {
  const auto unlinks = [](const auto &placed) {
    return !placed.links.unlit_sets.empty() || !placed.links.unblocking_sets.empty();
  };
  return std::ranges::any_of(passes.aovs, &kernel::Aov::is_light_group) ||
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

void compile_links(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                   kernel::FlatScene &flat) {
  flat.object_links.clear();
  if (!needs_links(scene, passes)) {
    return;
  }
  for (const Object &object : scene.objects) {
    flat.object_links.push_back(links_record(object.links, object.ambient_distance, passes));
  }
  for (const Light &light : scene.lights) {
    flat.object_links.push_back(links_record(light.links, 0, passes));
  }
  flat.written.object_links.note_all();
}

} // namespace tandem::scene
