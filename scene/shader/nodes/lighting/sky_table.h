// Works out the light of the sky and of the sun's disc.
#pragma once

#include "scene/shader/nodes/lighting/atmosphere.h"

#include <vector>

namespace tandem::scene {

struct SkySettings {
  bool multiple_scattering = true;
  double sun_elevation = 0; // From -pi / 2 to pi / 2.
  double altitude = 0;      // In kilometres.
  Mixture amounts;
};

// Radiance, laid out as kernel/svm/lighting/sky.h reads it.
std::vector<float> make_sky_table(const SkySettings &settings);

// The irradiance that the whole sun would give if it were at `elevation`.
kernel::float3 sun_irradiance(const SkySettings &settings, double elevation);

} // namespace tandem::scene
