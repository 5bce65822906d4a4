// A lens's radial and tangential distortion, on the plane one unit in front of it: Brown 1966,
// "Decentering Distortion of Lenses", with the radial factor a ratio of polynomials as in OpenCV.
#pragma once

#include "kernel/layout/camera.h"

KERNEL_BEGIN

// And its derivative by `r2`, the squared radius.
KERNEL_FN float2 radial_polynomial(CONSTANT const float *terms, float r2) {
  return make_float2(1.0f + r2 * (terms[0] + r2 * (terms[1] + r2 * terms[2])),
                     terms[0] + r2 * (2.0f * terms[1] + r2 * 3.0f * terms[2]));
}

// The same.
KERNEL_FN float2 radial_factor(CONSTANT const KernelOptics *optics, float r2) {
  const float2 above = radial_polynomial(optics->radial, r2);
  const float2 below = radial_polynomial(optics->radial_divisor, r2);
  const float factor = above.x / below.x;
  return make_float2(factor, (above.y - factor * below.y) / below.x);
}

KERNEL_FN float2 distort(CONSTANT const KernelOptics *optics, float2 p) {
  const float r2 = p.x * p.x + p.y * p.y;
  const float scale = radial_factor(optics, r2).x +
                      2.0f * (optics->tangential_x * p.x + optics->tangential_y * p.y);
  return make_float2(p.x * scale + optics->tangential_x * r2,
                     p.y * scale + optics->tangential_y * r2);
}

// The derivatives of distort(), whose matrix is symmetric: xx, yy and xy.
KERNEL_FN float3 distortion_slopes(CONSTANT const KernelOptics *optics, float2 p) {
  const float2 radial = radial_factor(optics, p.x * p.x + p.y * p.y);
  const float tx = 2.0f * optics->tangential_x;
  const float ty = 2.0f * optics->tangential_y;
  const float scale = radial.x + tx * p.x + ty * p.y;
  return make_float3(scale + 2.0f * p.x * (p.x * radial.y + tx),
                     scale + 2.0f * p.y * (p.y * radial.y + ty),
                     2.0f * p.x * p.y * radial.y + tx * p.y + ty * p.x);
}

// Far enough from the axis, the polynomials fold the picture back on itself, which no lens does.
KERNEL_FN bool is_unfolded(float3 slopes) {
  return slopes.x > 0.0f && slopes.x * slopes.y > slopes.z * slopes.z;
}

// The direction that a point of the film sees, by Newton's method; zero if there is none.
KERNEL_FN float3 undistorted_direction(CONSTANT const KernelOptics *optics, float2 film) {
  float2 p = film;
  for (int step = 0; step < 20; step++) {
    const float2 shown = distort(optics, p);
    const float3 slopes = distortion_slopes(optics, p);
    const float x = film.x - shown.x;
    const float y = film.y - shown.y;
    const float determinant = slopes.x * slopes.y - slopes.z * slopes.z;
    if (!is_unfolded(slopes)) {
      p = make_float2(0.7f * p.x, 0.7f * p.y);
      continue;
    }
    p = make_float2(p.x + (slopes.y * x - slopes.z * y) / determinant,
                    p.y + (slopes.x * y - slopes.z * x) / determinant);
    if (fabs(x) + fabs(y) < 1e-5f * (1.0f + fabs(film.x) + fabs(film.y))) {
      return make_float3(p.x, p.y, 1.0f);
    }
  }
  return splat3(0.0f);
}

KERNEL_END
