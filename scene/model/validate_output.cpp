#include "scene/model/require.h"
#include "scene/model/validate.h"

namespace tandem::scene {

void validate(const OutputSettings &output) {
  require(output.mist_start >= 0 && output.mist_start < 1e30f && output.mist_depth > 1e-30f &&
              output.mist_depth < 1e30f,
          {}, "the output's mist must not start before 0, and its depth must be more than 0");
  require(output.noise_threshold >= 0 && output.noise_threshold <= 1 && output.min_samples >= 0 &&
              output.min_samples <= max_samples && output.time_limit_seconds >= 0,
          {}, "the output's noise threshold, least samples or time limit is out of range");
  const auto [left, top, right, bottom] = output.region;
  require(left >= 0 && left < right && right <= 1 && top >= 0 && top < bottom && bottom <= 1, {},
          "the output's region must lie within 0 to 1, and not be empty");
  require(output.view.is_valid(), {},
          "the output's view needs a scale above 0, and a cube of 2 to 129 colours a side");
}

} // namespace tandem::scene
