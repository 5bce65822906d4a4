// Axis-aligned bounding boxes, of points and of instances.
#pragma once

#include "kernel/layout/bvh.h"
#include "kernel/layout/geometry.h"

namespace tandem::kernel {

// Empty at first.
struct Bounds {
  float3 low = splat3(FAR_AWAY);
  float3 high = splat3(-FAR_AWAY);

  void grow(float3 point) { grow(Bounds{point, point}); }

  void grow(const Bounds &other) {
    low = fmin(low, other.low);
    high = fmax(high, other.high);
  }

  [[nodiscard]] float3 center() const { return (low + high) * 0.5f; }

  // Bits 0 to 2 choose the high side of X, Y and Z.
  [[nodiscard]] float3 corner(uint index) const {
    return {(index & 1U) != 0 ? high.x : low.x, (index & 2U) != 0 ? high.y : low.y,
            (index & 4U) != 0 ? high.z : low.z};
  }

  [[nodiscard]] bool contains(float3 point) const {
    return min_component(point - low) >= 0 && min_component(high - point) >= 0;
  }

  // See BVH_PADDING.
  [[nodiscard]] Bounds padded() const {
    const float padding = BVH_PADDING * max_component(fmax(fabs(low), fabs(high)));
    return {low - padding, high + padding};
  }

  [[nodiscard]] Bounds transformed(const Transform &to_world) const {
    const Bounds box = padded();
    // The transform may take a point near the origin through large numbers, whose rounding stays.
    const float3 error =
        transform_magnitude(to_world, fmax(fabs(box.low), fabs(box.high))) * BVH_PADDING;
    Bounds bounds;
    for (uint i = 0; i < 8; i++) {
      bounds.grow(transform_point(to_world, box.corner(i)));
    }
    return {bounds.low - error, bounds.high + error};
  }

  // Wherever the object takes this box while the shutter is open. Between two transforms each point
  // moves in a straight line, so their boxes hold all of it.
  [[nodiscard]] Bounds swept(const KernelObject &object, const Transform *motions) const {
    Bounds bounds = transformed(object.to_world);
    for (uint i = 0; object.motion.steps > 0 && i <= object.motion.steps; i++) {
      bounds.grow(transformed(motions[object.motion.first + i]));
    }
    return bounds;
  }
};

} // namespace tandem::kernel
