// How much time a BVH's build may take, to save time in tracing.
#pragma once

#include <cstdint>

namespace tandem::kernel {

enum class BvhQuality : std::uint8_t {
  Low,   // By Morton codes (Lauterbach et al. 2009).
  Usual, // By the binned surface area heuristic (Wald 2007).
  High,  // The same, with spatial splits (Stich et al. 2009).
};

} // namespace tandem::kernel
