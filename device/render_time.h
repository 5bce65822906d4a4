// The render time pass of a device that cannot time single pixels.
#pragma once

#include <numeric>
#include <span>

namespace tandem::device {

// The kernel has counted each pixel's rays. The batch's time is shared out in proportion.
inline void rays_to_milliseconds(std::span<float> pass, double seconds) {
  const double rays = std::accumulate(pass.begin(), pass.end(), 0.0);
  const auto per_ray = static_cast<float>(rays >= 1 ? 1000 * seconds / rays : 0);
  for (float &value : pass) {
    value *= per_ray;
  }
}

} // namespace tandem::device
