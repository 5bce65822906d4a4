// The boxes of points, pieces of curves, and triangles that deform.
#pragma once

#include "kernel/bvh/item.h"
#include "kernel/host/bounds.h"

namespace tandem::kernel {

inline Bounds around_sphere(float3 center, float radius) {
  return {center - std::abs(radius), center + std::abs(radius)};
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
  } else {
    const CurvePiece piece = curve_piece(&view, &geometry, item, blend);
    bounds = around_sphere(piece.from.center, piece.from.radius);
    bounds.grow(around_sphere(piece.to.center, piece.to.radius));
  }
  return bounds;
}

} // namespace tandem::kernel
