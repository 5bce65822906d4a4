// When a render stops, and what it does until then. It goes in rounds, between which all devices
// have finished: only one, unless it stops by noise or by time.
#pragma once

#include "render/film/film.h"

namespace tandem::render {

struct StoppingRules {
  float noise_threshold = 0;     // Zero: every pixel gets every sample.
  std::uint32_t min_samples = 0; // Before a pixel may stop. Zero: by the threshold.
  double seconds = 0;            // Zero: no limit.
};

struct Pace {
  double seconds = 0; // So far.
  double paths_per_second = 0;
};

struct Round {
  std::vector<Block> blocks;      // None if the render is over.
  std::vector<std::uint8_t> mask; // As the film's.
  std::uint32_t half_end = 0;     // Earlier samples also go to the film's `half`.
};

// What is next for the film's `wanted` samples. Keeps its `half` and `mask` in order.
Round next_round(Film &film, const StoppingRules &rules, const Pace &pace);

} // namespace tandem::render
