#include "scene/shader/nodes/lighting/sky_fit.h"

namespace tandem::scene {

// tools/fits/sky.py fits these to Cycles' renders of ten skies: from dusk to noon, from sea level
// to 20 km, and from clear air to thick haze.
const SkyFit &sky_fit() {
  static constexpr SkyFit fit = {
      .single = {.sun_kelvin = 5765,
                 .sun_irradiance = 1.734,
                 .air_scattering = {0.01153, 4.008},
                 .ozone_absorption = {0.002518, 596.1, 58.47}},
      .multiple = {.air_scattering = {0.01101, 3.985},
                   .aerosol_scattering = {0.02468, 1.066},
                   .aerosol_extinction = {0.02537, 1.157},
                   .ozone_absorption = {0.002308, 589, 61.78},
                   .low_air_height = 11.29,
                   .high_air_height = 5.798,
                   .halfway_height = 11.86,
                   .aerosol_height = 0.7297,
                   .ozone_middle = 23.52,
                   .ozone_width = 0.07554,
                   .daylight = {0.007092, 3.881},
                   .dawn_middle = 0.08932,
                   .dawn_width = 0.05561,
                   .colors = {{{10.63, -15.26, 158},
                               {-69.77, 65.01, 52.72},
                               {28.96, 167.7, -18.41},
                               {254.6, -11.29, -4.254}}}},
  };
  return fit;
}

} // namespace tandem::scene
