// Visible light as a few wavelengths, for the sky.
#pragma once

#include "kernel/math/vector.h"

#include <array>
#include <cstddef>

namespace tandem::scene {

inline constexpr std::size_t wavelength_count = 16;
using Spectrum = std::array<float, wavelength_count>;

// The wavelengths at which the sky is worked out, and what each adds to the colour of the sunlight
// above the atmosphere.
class Sunlight {
public:
  // A black body whose spectral irradiance at 560 nm is `irradiance`, in W / (m^2 nm).
  static Sunlight black_body(double kelvin, double irradiance);
  // The four wavelengths of Garcia Linan's sky.
  static Sunlight four_wavelengths();

  // Samples a function of the wavelength in nanometres. Places that are not in use are zero.
  template <class Function> [[nodiscard]] Spectrum sample(Function function) const {
    Spectrum spectrum{};
    for (std::size_t i = 0; i < wavelength_count && wavelengths_[i] > 0; i++) {
      spectrum[i] = static_cast<float>(function(double{wavelengths_[i]}));
    }
    return spectrum;
  }

  // Of the given part of each wavelength.
  [[nodiscard]] kernel::float3 color(const Spectrum &part) const;

private:
  Spectrum wavelengths_{};
  std::array<kernel::float3, wavelength_count> colors_{};
};

} // namespace tandem::scene
