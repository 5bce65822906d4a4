// For the pre-passes, which trace a few paths through the whole picture.
#pragma once

#include "kernel/layout/camera.h"
#include "kernel/sampling/sobol.h"

namespace tandem::kernel {

// Picked evenly by the sampler's first set.
inline uint random_pixel(const KernelCamera &camera, Sampler sampler) {
  const float3 place = sampler_draw(sampler, 0);
  return static_cast<uint>(double{place.y} * camera.height) * camera.width +
         static_cast<uint>(double{place.x} * camera.width);
}

} // namespace tandem::kernel
