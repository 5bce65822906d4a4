// Ray tests for what has a radius: spheres, the cones that join two of them, and flat ribbons that
// face the ray (Nakamaru and Ohno 2002, "Ray Tracing for Curves Primitive").
//
// Distances are measured from where the ray passes the shape, which keeps thin and far ones precise
// (Haines, Günther and Akenine-Möller 2019, "Precision Improvements for Ray/Sphere Intersection").
#pragma once

#include "kernel/geometry/curve.h"

KERNEL_BEGIN

// Where a ray comes nearest to a point, and the way from the point to there.
typedef struct {
  float t;
  float3 miss;
} Passing;

KERNEL_FN Passing pass_by(float3 origin, float3 direction, float3 point) {
  Passing passing;
  passing.t = dot(point - origin, direction) / length_squared(direction);
  passing.miss = origin - point + direction * passing.t;
  return passing;
}

// FAR_AWAY if the ray's line misses it.
KERNEL_FN float enter_sphere(float3 origin, float3 direction, float3 center, float radius) {
  const Passing passing = pass_by(origin, direction, center);
  const float depth = square(radius) - length_squared(passing.miss);
  return depth > 0.0f ? passing.t - sqrt(depth / length_squared(direction)) : FAR_AWAY;
}

typedef struct {
  float t;     // FAR_AWAY after a miss.
  float along; // From 0 to 1.
} PieceHit;

KERNEL_FN PieceHit piece_hit(float t, float along) {
  const PieceHit hit = {t, along};
  return hit;
}

// The envelope of the spheres on the way from one point to another, without its ends: where the ray
// enters it, or for a `side` of 1 where it leaves.
KERNEL_FN PieceHit cross_cone(float3 origin, float3 direction, CurvePoint from, CurvePoint to,
                              float side) {
  const Passing passing = pass_by(origin, direction, from.center);
  // In units of the piece's own size, since the quadratic has sixth powers of lengths.
  const float size = fmax(max_component(fabs(to.center - from.center)), fmax(from.radius, 1e-30f));
  const float3 axis = (to.center - from.center) / size;
  const float3 miss = passing.miss / size;
  const float radius = from.radius / size;
  const float growth = to.radius / size - radius;
  const float slant = length_squared(axis) - square(growth);
  const float start = dot(miss, axis) + radius * growth;
  const float pace = dot(direction, axis);
  const float a = slant * length_squared(direction) - square(pace);
  const float b = pace * start;
  const float discriminant =
      square(b) - a * (slant * (length_squared(miss) - square(radius)) - square(start));
  if (slant > 0.0f && discriminant > 0.0f && a != 0.0f) {
    const float t = (b + side * sqrt(discriminant)) / a;
    const float along = (start + pace * t) / slant;
    if (along >= 0.0f && along <= 1.0f && radius + growth * along > 0.0f) {
      return piece_hit(passing.t + t * size, along);
    }
  }
  return piece_hit(FAR_AWAY, 0.0f);
}

// The same with the spheres at those ends that are closed.
KERNEL_FN PieceHit enter_capsule(float3 origin, float3 direction, CurvePoint from, CurvePoint to,
                                 bool closes_start, bool closes_end) {
  const PieceHit on_cone = cross_cone(origin, direction, from, to, -1.0f);
  if (on_cone.t < FAR_AWAY) {
    return on_cone;
  }
  const float first =
      closes_start ? enter_sphere(origin, direction, from.center, from.radius) : FAR_AWAY;
  const float last = closes_end ? enter_sphere(origin, direction, to.center, to.radius) : FAR_AWAY;
  return piece_hit(fmin(first, last), last < first ? 1.0f : 0.0f);
}

// A piece ends square to the curve's tangent as the ray sees it, so that neighbours leave no gap.
KERNEL_FN PieceHit cross_ribbon(float3 origin, float3 direction, CurvePoint from, CurvePoint to) {
  const Passing first = pass_by(origin, direction, from.center);
  const Passing last = pass_by(origin, direction, to.center);
  const float past_start =
      safe_divide(dot(first.miss, from.tangent), length(cross(from.tangent, direction)));
  const float short_of_end =
      safe_divide(-dot(last.miss, to.tangent), length(cross(to.tangent, direction)));
  if (!(past_start >= 0.0f && short_of_end > 0.0f)) {
    return piece_hit(FAR_AWAY, 0.0f);
  }
  const float along = past_start / (past_start + short_of_end);
  const float radius = interpolate(from.radius, to.radius, along);
  const float t = interpolate(first.t, last.t, along);
  // As in Cycles, a ray that starts within two radii of a ribbon does not see it.
  const bool meets = length(first.miss + (last.miss - first.miss) * along) < radius &&
                     t * length(direction) > 2.0f * radius;
  return piece_hit(meets ? t : FAR_AWAY, along);
}

KERNEL_END
