// The earth's air, as the two physical skies of Cycles model it. Lengths are in kilometres.
#pragma once

#include "scene/shader/nodes/lighting/spectrum.h"

namespace tandem::scene {

// Amounts of the three things in the air, relative to where each is densest on a clear day.
struct Mixture {
  double air = 0;
  double aerosol = 0;
  double ozone = 0;
};

// A straight line from a height above the ground, at a cosine from the zenith there.
struct Sightline {
  double height;
  double cosine;
};

struct Atmosphere {
  // Nishita et al. 1993, "Display of the Earth Taking into Account Atmospheric Scattering", with
  // the ozone layer of Bruneton 2017.
  static Atmosphere for_single_scattering(Mixture amounts);
  // The model of Garcia Linan 2022, "Real-time Spectral Rendering of the Atmospheric Medium".
  static Atmosphere for_multiple_scattering(Mixture amounts);

  double earth_radius;
  double thickness;
  Sunlight sunlight;
  // For a kilometre of the unit amount.
  Spectrum air_scattering;
  Spectrum aerosol_scattering;
  Spectrum aerosol_extinction;
  Spectrum ozone_absorption;
  Mixture amounts;
  Mixture (*profile)(double height);
  double (*aerosol_phase)(double cosine);

  [[nodiscard]] Mixture mixture_at(double height) const;
  [[nodiscard]] Spectrum extinction(const Mixture &mixture) const;
  [[nodiscard]] double height_along(Sightline line, double distance) const;
  [[nodiscard]] double distance_to_space(Sightline line) const;
  // Negative if the line misses it.
  [[nodiscard]] double distance_to_ground(Sightline line) const;
  // Out to space. Under the ground, the air is taken to be as it is at sea level.
  [[nodiscard]] Spectrum transmittance(Sightline line) const;
};

} // namespace tandem::scene
