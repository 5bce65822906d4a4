// Light linking, shadow linking and light groups.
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
};

} // namespace tandem::scene
