#pragma once

#include "kernel/layout/bvh.h"

namespace tandem::scene {

// An axis-aligned box, empty at first.
struct Bounds {
  kernel::float3 low = kernel::splat3(FAR_AWAY);
  kernel::float3 high = kernel::splat3(-FAR_AWAY);

  void grow(kernel::float3 point) { grow(Bounds{point, point}); }

  void grow(const Bounds &other) {
    low = fmin(low, other.low);
    high = fmax(high, other.high);
  }

  [[nodiscard]] kernel::float3 center() const { return (low + high) * 0.5f; }

  // See BVH_PADDING.
  [[nodiscard]] Bounds padded() const {
    const float padding = BVH_PADDING * max_component(fmax(fabs(low), fabs(high)));
    return {low - padding, high + padding};
  }
};

inline float component(kernel::float3 vector, unsigned axis) {
  return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

} // namespace tandem::scene
