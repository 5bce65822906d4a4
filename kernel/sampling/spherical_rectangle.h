// Uniform sampling of a rectangle's solid angle: Urena, Fajardo and King 2013, "An Area-Preserving
// Parametrization for Spherical Rectangles".
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// Axis-aligned, in the plane at `distance` from a viewer who is over (0, 0).
typedef struct {
  float x0, x1, y0, y1;
  float distance;
} ViewedRectangle;

// The signed solid angle between the foot of the viewer and the corner (x, y).
KERNEL_FN float corner_solid_angle(float x, float y, float distance) {
  return fast_atan2(x * y, distance * fast_sqrt(x * x + y * y + distance * distance));
}

// Of the strip from y0 to y1, between the viewer and `x`.
KERNEL_FN float strip_solid_angle(ViewedRectangle r, float x) {
  return corner_solid_angle(x, r.y1, r.distance) - corner_solid_angle(x, r.y0, r.distance);
}

KERNEL_FN float rectangle_solid_angle(ViewedRectangle r) {
  return strip_solid_angle(r, r.x1) - strip_solid_angle(r, r.x0);
}

// A point of the rectangle's plane.
KERNEL_FN float2 sample_spherical_rectangle(ViewedRectangle r, float u, float v) {
  // With s the sine of x's angle, the strip's solid angle is asin(s * b1) - asin(s * b0).
  const float depth_squared = square(r.distance);
  const float b0 = r.y0 * rsqrt(square(r.y0) + depth_squared);
  const float b1 = r.y1 * rsqrt(square(r.y1) + depth_squared);
  const float target = interpolate(strip_solid_angle(r, r.x0), strip_solid_angle(r, r.x1), u);
  const float2 half_turn = unit_circle(target * (0.25f * INVERSE_PI));
  const float sine_of_target = 2.0f * half_turn.x * half_turn.y;
  const float s = sine_of_target * rsqrt(square(b1 - b0) + 4.0f * b0 * b1 * square(half_turn.y));
  const float x = clamp(r.distance * s * rsqrt(fmax(1.0f - s * s, 1e-14f)), r.x0, r.x1);

  const float line_squared = x * x + depth_squared;
  const float h = interpolate(r.y0 * rsqrt(square(r.y0) + line_squared),
                              r.y1 * rsqrt(square(r.y1) + line_squared), v);
  const float y = h * sqrt(line_squared) * rsqrt(fmax(1.0f - h * h, 1e-14f));
  return make_float2(x, clamp(y, r.y0, r.y1));
}

KERNEL_END
