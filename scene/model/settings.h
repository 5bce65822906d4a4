// The camera, the film, and how paths are traced. Defaults are those of Cycles.
#pragma once

#include "scene/model/matrix.h"
#include "util/error.h"

#include <numbers>

namespace tandem::scene {

inline constexpr int most_pixels_a_side = 32768;
// Counts are floats, which hold every whole number up to here.
inline constexpr int most_samples = 1 << 24;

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
};

enum class LightStrategy { MultipleImportance, BsdfOnly, LightOnly };

struct Integrator {
  int samples = 128;
  int seed = 0;
  int min_bounces = 0;
  int max_bounces = 7; // Zero is direct light only.
  int max_diffuse_bounces = 7;
  int max_glossy_bounces = 7;
  int max_transmission_bounces = 7;
  int min_transparent_bounces = 0;
  int max_transparent_bounces = 7;
  float clamp_direct = 0; // Zero turns a clamp off.
  float clamp_indirect = 10;
  LightStrategy strategy = LightStrategy::MultipleImportance;
};

} // namespace tandem::scene
