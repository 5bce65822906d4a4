// How the eye sees light of one wavelength.
#pragma once

#include "kernel/math/vector.h"

namespace tandem::scene {

// The CIE 1931 observer in linear Rec. 709, where no pure wavelength is without a negative channel.
kernel::float3 observer_response(float nanometres);

} // namespace tandem::scene
