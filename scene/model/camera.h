// The camera and the film. Defaults are those of Cycles.
#pragma once

#include "scene/model/matrix.h"
#include "util/error.h"

#include <numbers>

namespace tandem::scene {

inline constexpr int most_pixels_a_side = 32768;

struct Camera {
  util::Place place;
  Matrix transform; // It looks along its +Z, with +X to the right and +Y up.
  int width = 1024;
  int height = 512;
  float field_of_view = std::numbers::pi_v<float> / 4; // Across the shorter side.
  float near_clip = 1e-5f;
  float far_clip = 1e5f;
};

struct Film {
  float exposure = 1; // A factor, not stops.
  float filter_width = 1;
  bool transparent_background = false;
  // The background also shows through glass that is no rougher than this. Negative: never.
  float transparent_glass_roughness = -1;
};

// Throws an InputError for settings that give no picture.
void validate(const Camera &camera, const Film &film);

} // namespace tandem::scene
