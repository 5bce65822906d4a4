#include "scene/shader/nodes/lighting/atmosphere.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tandem::scene {
namespace {

using std::numbers::pi;

double bell(double x, double middle, double width) {
  return std::exp(-0.5 * (x - middle) * (x - middle) / (width * width));
}

// Rayleigh's law has an exponent of four, or a little more with dispersion; Angstrom's about one.
Spectrum power_law(const Sunlight &sun, double at_560_nm, double exponent) {
  return sun.sample(
      [=](double wavelength) { return at_560_nm * std::pow(560 / wavelength, exponent); });
}

// Ozone's Chappuis band, as a bell in the orange.
Spectrum chappuis_band(const Sunlight &sun, double peak, double middle, double width) {
  return sun.sample([=](double wavelength) { return peak * bell(wavelength, middle, width); });
}

Mixture exponential_profile(double height) {
  return {std::exp(-height / 8), std::exp(-height / 1.2),
          std::max(1 - std::abs(height - 25) / 15, 0.0)};
}

// The air follows a fit of the US Standard Atmosphere. Ozone is log-normal, and sums to one.
Mixture standard_profile(double height) {
  const double above_zero = std::max(height, 1e-4);
  const double logarithm = std::log(above_zero);
  return {std::exp(-0.07772 * std::exp(1.16364 * logarithm)), std::exp(-height / 0.73),
          bell(logarithm, 3.2226, 0.3) / (above_zero * 0.3 * std::sqrt(2 * pi))};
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
  const Sunlight sun = Sunlight::black_body(5778, 1.735);
  return {.earth_radius = 6360,
          .thickness = 60,
          .sunlight = sun,
          .air_scattering = power_law(sun, 0.0115, 4),
          .aerosol_scattering = power_law(sun, 0.02, 0),
          .aerosol_extinction = power_law(sun, 0.0222, 0),
          .ozone_absorption = chappuis_band(sun, 2.52e-3, 594, 55),
          .amounts = amounts,
          .profile = exponential_profile,
          .aerosol_phase = [](double cosine) { return cornette_shanks(cosine, 0.76); }};
}

Atmosphere Atmosphere::for_multiple_scattering(Mixture amounts) {
  const Sunlight sun = Sunlight::four_wavelengths();
  return {.earth_radius = 6371,
          .thickness = 100,
          .sunlight = sun,
          .air_scattering = power_law(sun, 0.01067, 4.09),
          .aerosol_scattering = power_law(sun, 0.0244, 1.08),
          .aerosol_extinction = power_law(sun, 0.02505, 1.17),
          .ozone_absorption = chappuis_band(sun, 0.041, 588, 64),
          .amounts = amounts,
          .profile = standard_profile,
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
