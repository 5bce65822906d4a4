#include "scene/shader/nodes/lighting/spectrum.h"

#include "scene/shader/nodes/lighting/sky_fit.h"
#include "scene/shader/nodes/observer.h"

#include <cmath>

namespace tandem::scene {
namespace {

using kernel::float3;

double planck(double wavelength, double kelvin) {
  constexpr double second_radiation_constant = 1.4388e7; // In nm K.
  return std::pow(wavelength, -5) / std::expm1(second_radiation_constant / (wavelength * kelvin));
}

} // namespace

Sunlight Sunlight::black_body(double kelvin, double irradiance) {
  constexpr int band = 20;
  Sunlight light;
  for (std::size_t i = 0; i < wavelength_count; i++) {
    light.wavelengths_[i] = static_cast<float>(400 + band * i);
    for (int step = 0; step < band; step++) {
      const double wavelength = light.wavelengths_[i] + (step + 0.5 - 0.5 * band);
      const double power = irradiance * planck(wavelength, kelvin) / planck(560, kelvin);
      light.colors_[i] +=
          observer_response(static_cast<float>(wavelength)) * static_cast<float>(power);
    }
  }
  return light;
}

// So few wavelengths give hues up to a fifth away from those of the whole spectrum, and that is the
// look of Cycles' sky.
Sunlight Sunlight::four_wavelengths() {
  Sunlight light;
  light.wavelengths_ = {430, 490, 560, 630};
  for (std::size_t i = 0; const auto &[red, green, blue] : sky_fit().multiple.colors) {
    light.colors_[i++] = {static_cast<float>(red), static_cast<float>(green),
                          static_cast<float>(blue)};
  }
  return light;
}

float3 Sunlight::color(const Spectrum &part) const {
  float3 sum{};
  for (std::size_t i = 0; i < wavelength_count; i++) {
    sum += colors_[i] * part[i];
  }
  return sum;
}

} // namespace tandem::scene
