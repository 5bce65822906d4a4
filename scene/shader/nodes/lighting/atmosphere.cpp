#include "scene/shader/nodes/lighting/atmosphere.h"

#include "scene/shader/nodes/lighting/sky_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tandem::scene {
namespace {

using std::numbers::pi;

Mixture exponential_profile(double height) {
  return {std::exp(-height / 8), std::exp(-height / 1.2),
          std::max(1 - std::abs(height - 25) / 15, 0.0)};
}

Mixture fitted_profile(double height) {
  const MultipleScatteringFit &fit = sky_fit().multiple;
  const double air_height =
      std::lerp(fit.low_air_height, fit.high_air_height, height / (height + fit.halfway_height));
  return {std::exp(-height / air_height), std::exp(-height / fit.aerosol_height),
          Gaussian{1, 1, fit.ozone_width}(std::sqrt(std::sqrt(height / fit.ozone_middle)))};
}

double henyey_greenstein(double cosine, double asymmetry) {
  const double base = 1 + asymmetry * asymmetry - 2 * asymmetry * cosine;
  return (1 - asymmetry * asymmetry) / (4 * pi * base * std::sqrt(base));
}

double cornette_shanks(double cosine, double asymmetry) {
  return henyey_greenstein(cosine, asymmetry) * 1.5 * (1 + cosine * cosine) /
         (2 + asymmetry * asymmetry);
}

} // namespace

Atmosphere Atmosphere::for_single_scattering(Mixture amounts) {
  const SingleScatteringFit &fit = sky_fit().single;
  const Sunlight sun = Sunlight::black_body(fit.sun_kelvin, fit.sun_irradiance);
  return {.earth_radius = 6360,
          .thickness = 60,
          .sunlight = sun,
          .air_scattering = sun.sample(fit.air_scattering),
          .aerosol_scattering = sun.sample(PowerLaw{0.02, 0}),
          .aerosol_extinction = sun.sample(PowerLaw{0.0222, 0}),
          .ozone_absorption = sun.sample(fit.ozone_absorption),
          .amounts = amounts,
          .profile = exponential_profile,
          .aerosol_phase = [](double cosine) { return cornette_shanks(cosine, 0.76); }};
}

Atmosphere Atmosphere::for_multiple_scattering(Mixture amounts) {
  const MultipleScatteringFit &fit = sky_fit().multiple;
  const Sunlight sun = Sunlight::four_wavelengths();
  return {.earth_radius = 6371,
          .thickness = 100,
          .sunlight = sun,
          .air_scattering = sun.sample(fit.air_scattering),
          .aerosol_scattering = sun.sample(fit.aerosol_scattering),
          .aerosol_extinction = sun.sample(fit.aerosol_extinction),
          .ozone_absorption = sun.sample(fit.ozone_absorption),
          .amounts = amounts,
          .profile = fitted_profile,
          .aerosol_phase = [](double cosine) { return henyey_greenstein(cosine, 0.8); }};
}

Mixture Atmosphere::mixture_at(double height) const {
  const Mixture part = profile(height);
  return {amounts.air * part.air, amounts.aerosol * part.aerosol, amounts.ozone * part.ozone};
}

Spectrum Atmosphere::extinction(const Mixture &mixture) const {
  Spectrum sum{};
  for (std::size_t i = 0; i < wavelength_count; i++) {
    sum[i] = static_cast<float>(mixture.air * air_scattering[i] +
                                mixture.aerosol * aerosol_extinction[i] +
                                mixture.ozone * ozone_absorption[i]);
  }
  return sum;
}

double Atmosphere::height_along(Sightline line, double distance) const {
  const double start = earth_radius + line.height;
  const double squared = start * start + distance * (distance + 2 * start * line.cosine);
  return std::max(std::sqrt(std::max(squared, 0.0)) - earth_radius, 0.0);
}

double Atmosphere::distance_to_space(Sightline line) const {
  const double rise = (earth_radius + line.height) * line.cosine;
  const double room = (thickness - line.height) * (2 * earth_radius + thickness + line.height);
  return std::sqrt(rise * rise + std::max(room, 0.0)) - rise;
}

double Atmosphere::distance_to_ground(Sightline line) const {
  const double rise = (earth_radius + line.height) * line.cosine;
  const double squared = rise * rise - line.height * (2 * earth_radius + line.height);
  return rise < 0 && squared >= 0 ? -rise - std::sqrt(squared) : -1;
}

Spectrum Atmosphere::transmittance(Sightline line) const {
  constexpr int steps = 64;
  const double step = distance_to_space(line) / steps;
  Mixture column;
  for (int i = 0; i < steps; i++) {
    const Mixture here = mixture_at(height_along(line, (i + 0.5) * step));
    column = {column.air + here.air * step, column.aerosol + here.aerosol * step,
              column.ozone + here.ozone * step};
  }
  Spectrum result = extinction(column);
  for (float &each : result) {
    // Denormal numbers are slow, and would be black anyway.
    each = each < 40 ? std::exp(-each) : 0.0f;
  }
  return result;
}

} // namespace tandem::scene
