// Bounding boxes, as the compiler uses them.
#pragma once

#include "kernel/host/bounds.h"

namespace tandem::scene {

using kernel::Bounds;

inline float component(kernel::float3 vector, unsigned axis) {
  return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

} // namespace tandem::scene
