#include "scene/shader/nodes/lighting/spectrum.h"

#include <cmath>

namespace tandem::scene {
namespace {

using kernel::float3;

// The CIE 1931 observer as fitted by Wyman, Sloan and Shirley 2013, "Simple Analytic Approximations
// to the CIE XYZ Color Matching Functions", in Rec. 709.
float3 observer(double wavelength) {
  const auto lobe = [&](double height, double peak, double width_below, double width_above) {
    const double x = (wavelength - peak) / (wavelength < peak ? width_below : width_above);
    return static_cast<float>(height * std::exp(-0.5 * x * x));
  };
  const float3 xyz = {lobe(1.056, 599.8, 37.9, 31.0) + lobe(0.362, 442.0, 16.0, 26.7) -
                          lobe(0.065, 501.1, 20.4, 26.2),
                      lobe(0.821, 568.8, 46.9, 40.5) + lobe(0.286, 530.9, 16.3, 31.1),
                      lobe(1.217, 437.0, 11.8, 36.0) + lobe(0.681, 459.0, 26.0, 13.8)};
  return {dot(xyz, {3.2404542f, -1.5371385f, -0.4985314f}),
          dot(xyz, {-0.9692660f, 1.8760108f, 0.0415560f}),
          dot(xyz, {0.0556434f, -0.2040259f, 1.0572252f})};
}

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
      light.colors_[i] += observer(wavelength) * static_cast<float>(power);
    }
  }
  return light;
}

// So few wavelengths give hues up to a fifth away from those of the whole spectrum, and that is the
// look of Cycles' sky. The colours are a least-squares fit of our skies to Blender 5.1's pictures
// of ten, from dusk to noon, from sea level to 20 km, and from clear air to thick haze.
Sunlight Sunlight::four_wavelengths() {
  Sunlight light;
  light.wavelengths_ = {430, 490, 560, 630};
  light.colors_ = {{{10.73f, -14.24f, 153.96f},
                    {-75.13f, 66.35f, 64.63f},
                    {57.67f, 169.59f, -33.90f},
                    {231.10f, -15.55f, 2.79f}}};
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
