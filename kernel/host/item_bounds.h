// The boxes of points, pieces of curves, and triangles that deform.
#pragma once

#include "kernel/bvh/item.h"
#include "kernel/host/bounds.h"

namespace tandem::kernel {

inline Bounds around_sphere(float3 center, float radius) {
  return {center - std::abs(radius), center + std::abs(radius)};
}

// Half the size of the box around all of its density that counts.
inline float3 splat_reach(const Splat &splat) {
  const auto spread = [](float3 axis) { return axis / length_squared(axis); };
  const float3 x = spread(splat.x);
  const float3 y = spread(splat.y);
  const float3 z = spread(splat.z);
  const float3 variance = x * x + y * y + z * z;
  const float squared =
      2 * (log(std::max(splat.opacity, LEAST_SPLAT_DENSITY)) - log(LEAST_SPLAT_DENSITY));
  return float3{sqrt(variance.x), sqrt(variance.y), sqrt(variance.z)} * sqrt(squared);
}

// At one step of its geometry's motion. For NO_INDEX, at mid-shutter.
inline Bounds item_bounds(const SceneView &view, const KernelGeometry &geometry, uint item,
                          uint step = NO_INDEX) {
  const VertexBlend blend = {step == NO_INDEX ? 0 : (step + 1) * geometry.vertex_count};
  Bounds bounds;
  if (geometry.kind == GEOMETRY_TRIANGLES) {
    const KernelTriangle &triangle = view.triangles[geometry.first + item];
    for (const uint vertex : {triangle.a, triangle.b, triangle.c}) {
      bounds.grow(xyz(blended_vertex(&view, blend, vertex, false)));
    }
  } else if (geometry.kind == GEOMETRY_POINTS) {
    const float4 sphere = blended_vertex(&view, blend, geometry.first + item, true);
    bounds = around_sphere(xyz(sphere), sphere.w);
    if (geometry.first_splat != 0 && !splat_changes(&view, &geometry, item)) {
      const float3 reach =
          fmin(splat_reach(splat_of(&view, &geometry, item, MID_SHUTTER)), splat3(sphere.w));
      bounds = {xyz(sphere) - reach, xyz(sphere) + reach};
    }
  } else {
    const CurvePiece piece = curve_piece(&view, &geometry, item, blend);
    bounds = around_sphere(piece.from.center, piece.from.radius);
    bounds.grow(around_sphere(piece.to.center, piece.to.radius));
  }
  return bounds;
}

} // namespace tandem::kernel
