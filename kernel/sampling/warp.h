// Maps from the unit square to shapes and directions.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// Uniform on the unit disc: Shirley and Chiu's concentric map, which keeps strata compact.
KERNEL_FN float2 sample_disc(float u, float v) {
  const float a = 2.0f * u - 1.0f;
  const float b = 2.0f * v - 1.0f;
  const bool wide = fabs(a) > fabs(b);
  const float radius = without_branch(wide, a, b);
  const float2 circle = near_unit_circle(0.125f * safe_divide(without_branch(wide, b, a), radius));
  return make_float2(radius * without_branch(wide, circle.x, circle.y),
                     radius * without_branch(wide, circle.y, circle.x));
}

// The density is cos / pi.
KERNEL_FN float3 sample_cosine_hemisphere(float3 normal, float u, float v) {
  const float2 disc = sample_disc(u, v);
  const float height = safe_sqrt(1.0f - disc.x * disc.x - disc.y * disc.y);
  return basis_to_world(basis_around(normal), make_float3(disc.x, disc.y, height));
}

// Uniform over the cap of the unit sphere around +Z whose height is `versine`, 1 - cos(angle).
// The versine stays precise for cones too narrow for a cosine.
KERNEL_FN float3 sample_cap(float versine, float u, float v) {
  const float2 disc = sample_disc(u, v);
  const float drop = versine * (disc.x * disc.x + disc.y * disc.y);
  const float scale = safe_sqrt(versine * (2.0f - drop));
  return make_float3(disc.x * scale, disc.y * scale, 1.0f - drop);
}

KERNEL_FN float3 sample_cone(float3 axis, float versine, float u, float v) {
  return basis_to_world(basis_around(axis), sample_cap(versine, u, v));
}

KERNEL_FN float cone_pdf(float versine) {
  return 1.0f / (TWO_PI * versine);
}

// The weights of a triangle's second and third vertex; Heitz 2019, "A Low-Distortion Map Between
// Triangle and Square".
KERNEL_FN float2 sample_triangle(float u, float v) {
  const float shift = 0.5f * fmin(u, v);
  return make_float2(u - shift, v - shift);
}

// Veach's power heuristic, in a form that cannot overflow.
KERNEL_FN float mis_weight(float pdf, float other_pdf) {
  return 1.0f / (1.0f + square(other_pdf / pdf));
}

KERNEL_END
