// Curves: uniform Catmull-Rom splines of a position and a radius, or straight lines between them.
#pragma once

#include "kernel/geometry/primitive.h"

KERNEL_BEGIN

// A segment runs from `b` to `c`.
typedef struct {
  float4 a, b, c, d;
} ControlPoints;

KERNEL_FN ControlPoints control_points(const SceneView *scene, uint segment, VertexBlend blend) {
  const uint first = FETCH(scene, segments, segment).vertex;
  ControlPoints points;
  points.a = blended_vertex(scene, blend, first, true);
  points.b = blended_vertex(scene, blend, first + 1, true);
  points.c = blended_vertex(scene, blend, first + 2, true);
  points.d = blended_vertex(scene, blend, first + 3, true);
  return points;
}

typedef struct {
  float3 center;
  float radius;
  float3 tangent; // The derivative, or where that vanishes, the chord.
} CurvePoint;

KERNEL_FN CurvePoint curve_point(const ControlPoints *points, uint kind, float u) {
  const float4 chord = points->c - points->b;
  float4 offset = chord * u;
  float3 tangent = xyz(chord);
  if (kind != GEOMETRY_LINEAR_CURVES) {
    const float4 start = (points->c - points->a) * 0.5f;
    const float4 cubic = start + (points->d - points->b) * 0.5f - chord * 2.0f;
    const float4 quadratic = chord - start - cubic;
    offset = (start + (quadratic + cubic * u) * u) * u;
    const float3 derivative = xyz(start + (quadratic * 2.0f + cubic * (3.0f * u)) * u);
    tangent = is_zero(derivative) ? tangent : derivative;
  }
  CurvePoint point;
  point.center = xyz(points->b + offset);
  point.radius = points->b.w + offset.w;
  point.tangent = tangent;
  return point;
}

// Across a curve as a ray sees it. A hit's v runs from -1 to 1 this way.
KERNEL_FN float3 curve_side(float3 tangent, float3 direction) {
  const float3 side = cross(direction, normalize_or(tangent, direction));
  return normalize_or(side, basis_around(normalize(direction)).x);
}

// The v of a ray that passes a point of a curve.
KERNEL_FN float curve_offset(CurvePoint point, float3 origin, float3 direction) {
  const float aside = dot(origin - point.center, curve_side(point.tangent, direction));
  return clamp(safe_divide(aside, point.radius), -1.0f, 1.0f);
}

KERNEL_END
