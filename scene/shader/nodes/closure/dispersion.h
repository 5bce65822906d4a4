// The wavelengths among which a path picks, where glass disperses light.
#pragma once

#include <vector>

namespace tandem::scene {

// As kernel::SvmDispersion reads it. The mean of the colours is white.
const std::vector<float> &dispersion_spectrum();

} // namespace tandem::scene
