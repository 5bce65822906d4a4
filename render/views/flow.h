// Optical flow: where each pixel's point is in another view, whether it is hidden there or not.
#pragma once

#include "render/views/surfaces.h"

namespace tandem::render {

// In pixels, to the right and downwards. NaN where that is not known: with no other view, behind
// its camera, and on a shape that has become another.
Label optical_flow(const Surfaces &now, const Surfaces *other);

} // namespace tandem::render
