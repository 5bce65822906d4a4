// Maps between directions and the unit square.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// +X is the middle of the square and +Z its top edge.
KERNEL_FN float2 direction_to_equirectangular(float3 d) {
  const float longitude = fast_atan2(d.y, d.x);
  const float latitude = fast_atan2(d.z, sqrt(d.x * d.x + d.y * d.y));
  return make_float2(0.5f - longitude * (0.5f * INVERSE_PI), 0.5f + latitude * INVERSE_PI);
}

KERNEL_FN float3 equirectangular_to_direction(float u, float v) {
  const float2 longitude = unit_circle(0.5f - u);
  const float2 latitude = unit_circle(0.5f * (v - 0.5f));
  return make_float3(latitude.x * longitude.x, latitude.x * longitude.y, latitude.y);
}

// Where a mirror ball, photographed from -Y, shows the unit direction `d`.
KERNEL_FN float2 direction_to_mirror_ball(float3 d) {
  const float3 normal = normalize_or(make_float3(d.x, d.y - 1.0f, d.z), splat3(0.0f));
  return make_float2(0.5f * (normal.x + 1.0f), 0.5f * (normal.z + 1.0f));
}

KERNEL_END
