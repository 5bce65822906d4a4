// The numbers of the two physical skies that are fitted. Lengths are in kilometres, and wavelengths
// in nanometres.
#pragma once

#include <array>
#include <cmath>

namespace tandem::scene {

// Rayleigh's law has an exponent of four, or a little more with dispersion; Angstrom's about one.
struct PowerLaw {
  double at_560_nm, exponent;

  double operator()(double wavelength) const {
    return at_560_nm * std::pow(560 / wavelength, exponent);
  }
};

struct Gaussian {
  double peak, middle, width;

  double operator()(double x) const {
    return peak * std::exp(-0.5 * (x - middle) * (x - middle) / (width * width));
  }
};

struct SingleScatteringFit {
  double sun_kelvin;
  double sun_irradiance; // At 560 nm, in W / (m^2 nm).
  PowerLaw air_scattering;
  Gaussian ozone_absorption; // The Chappuis band, in the orange.
};

struct MultipleScatteringFit {
  PowerLaw air_scattering, aerosol_scattering, aerosol_extinction;
  Gaussian ozone_absorption;
  // The air thins faster as it gets colder, so its scale height goes from one value to another.
  double low_air_height, high_air_height, halfway_height;
  double aerosol_height;
  // Ozone is a Gaussian in the fourth root of the height.
  double ozone_middle, ozone_width;
  // The light that the air has scattered before. It fades in with the cosine of the sun.
  PowerLaw daylight;
  double dawn_middle, dawn_width;
  // What each of the four wavelengths adds to the colour of the sun.
  std::array<std::array<double, 3>, 4> colors;
};

// tools/fits/sky.py fills this as an array of doubles.
struct SkyFit {
  SingleScatteringFit single;
  MultipleScatteringFit multiple;
};

const SkyFit &sky_fit();

} // namespace tandem::scene
