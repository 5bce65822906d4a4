// Lets sky.py run Tandem's own skies with numbers of its choice, in place of sky_fit.cpp's.
#include "scene/shader/nodes/lighting/sky_fit.h"
#include "scene/shader/nodes/lighting/sky_table.h"

#include <algorithm>

namespace tandem::scene {
namespace {

const SkyFit *trial = nullptr;

} // namespace

const SkyFit &sky_fit() {
  return *trial;
}

// Writes the sky's table, and then the irradiance by the middle of the sun's disc.
extern "C" void evaluate_sky(const SkyFit *fit, bool multiple, const double *given, float *result) {
  trial = fit;
  const SkySettings settings = {multiple, given[0], given[1], {given[2], given[3], given[4]}};
  const double sun_radius = given[5];
  const kernel::float3 sun = 0.5f * (sun_irradiance(settings, settings.sun_elevation - sun_radius) +
                                     sun_irradiance(settings, settings.sun_elevation + sun_radius));
  result = std::ranges::copy(make_sky_table(settings), result).out;
  std::ranges::copy(std::array{sun.x, sun.y, sun.z}, result);
}

} // namespace tandem::scene
