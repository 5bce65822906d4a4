// The linear colour space that a scene's colours, and so its pictures, are in.
#pragma once

#include "kernel/math/vector.h"

namespace tandem::scene {

enum class WorkingSpace { Rec709, Rec2020, AcesCg };

// White stays white.
kernel::float3 from_rec709(WorkingSpace space, kernel::float3 color);
kernel::float3 to_rec709(WorkingSpace space, kernel::float3 color);

// What each channel adds to the luminance.
kernel::float3 luminance_weights_in(WorkingSpace space);

} // namespace tandem::scene
