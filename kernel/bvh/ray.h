// Rays and what they find.
#pragma once

#include "kernel/geometry/primitive.h"

KERNEL_BEGIN

// Finds hits with t_min < t < t_max, other than on `source`.
typedef struct {
  float3 origin;
  float3 direction; // Of unit length.
  float t_min;
  float t_max;
  Primitive source;
  uint kind; // RAY_* bits.
  // With RAY_LOCAL, the one that it sees. Otherwise a shadow ray's emitter, or the object from
  // which a path's ray bounced.
  uint object;
  float time;
} Ray;

typedef struct {
  float t;
  // On a triangle, the weights of its second and third vertex. On a curve, the way along its
  // segment, and across it from -1 to 1.
  float u, v;
  Primitive primitive;
} Hit;

// What a shadow ray met, without running any shader.
enum { SHADOW_CLEAR, SHADOW_BLOCKED, SHADOW_ONLY_TRANSPARENT };

KERNEL_FN Ray ray_from(float3 origin, float3 direction) {
  const Ray ray = {origin, direction, 0.0f, FAR_AWAY, no_primitive(), 0, NO_INDEX, MID_SHUTTER};
  return ray;
}

// For an origin that a shader gives. Embree takes none much farther out.
KERNEL_FN bool is_within_reach(float3 origin) {
  return all_finite(origin) && max_component(fabs(origin)) < 1e12f;
}

// Moves the start of the ray to just past `hit`. The origin stays, so that no error builds up and
// MIS still knows where the path last scattered.
KERNEL_FN void ray_pass_through(Ray *ray, const Hit *hit) {
  ray->t_min = hit->t * (1.0f + 2.0f * ROUNDING_ERROR);
  ray->source = hit->primitive;
}

// One over the direction, kept finite so that box tests never make a NaN.
KERNEL_FN float3 inverse_direction(float3 d) {
  const float least = 1e-18f;
  return make_float3(1.0f / copysign(fmax(fabs(d.x), least), d.x),
                     1.0f / copysign(fmax(fabs(d.y), least), d.y),
                     1.0f / copysign(fmax(fabs(d.z), least), d.z));
}

KERNEL_END
