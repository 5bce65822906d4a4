// The two older skies, which are formulas in the angles from the zenith and from the sun.
#pragma once

#include <cstdint>
#include <vector>

namespace tandem::scene {

struct AnalyticSky {
  enum class Model : std::uint8_t { Preetham, HosekWilkie };

  Model model = Model::Preetham;
  double sun_elevation = 0;
  double turbidity = 1;     // From 1 to 10.
  double ground_albedo = 0; // From 0 to 1. Preetham's has no use for it.
};

// Radiance, laid out as kernel/svm/lighting/sky.h reads it.
std::vector<float> make_sky_table(const AnalyticSky &sky);

} // namespace tandem::scene
