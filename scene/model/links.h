// Light linking, shadow linking, light groups and shadow caustics.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tandem::scene {

// Of an object or a light. Sets are numbers below LINK_SETS.
struct Links {
  // Those that it belongs to.
  std::uint32_t receiver_set = 0;
  std::uint32_t blocker_set = 0;
  // If it emits: the receivers that it does not light, and the blockers that its light passes.
  std::vector<std::uint32_t> unlit_sets;
  std::vector<std::uint32_t> unblocking_sets;
  std::string light_group;
  // A caustics light's shadow rays from a receiver refract through casters.
  bool is_caustics_light = false; // Only of a lamp.
  bool is_caustics_caster = false;
  bool is_caustics_receiver = false;
};

} // namespace tandem::scene
