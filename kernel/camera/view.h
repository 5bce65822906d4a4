// Maps between the film and directions in camera space. A planar camera looks along its +Z, with +Y
// up. A panorama looks along +X with +Z up, and a mirror ball along -Y.
#pragma once

#include "kernel/camera/distortion.h"

KERNEL_BEGIN

KERNEL_FN bool is_panorama(CONSTANT const KernelOptics *optics) {
  return optics->view >= VIEW_SPHERE;
}

// The point of the film at a place in the frame, in pixels from its top left corner.
KERNEL_FN float2 film_at(CONSTANT const KernelCamera *camera, float column, float row) {
  CONSTANT const KernelOptics *optics = &camera->optics;
  return make_float2(optics->film_x + (column / (float)camera->width - 0.5f) * optics->film_width,
                     optics->film_y + (0.5f - row / (float)camera->height) * optics->film_height);
}

// The angle from the axis of a polynomial lens, and its derivative by the radius.
KERNEL_FN float2 fisheye_polynomial(CONSTANT const KernelOptics *optics, float radius) {
  float angle = 0.0f;
  float slope = 0.0f;
  for (int power = FISHEYE_TERMS - 1; power >= 0; power--) {
    slope = slope * radius + angle;
    angle = angle * radius + optics->fisheye_terms[power];
  }
  return make_float2(angle, slope);
}

// To the right, up and forwards; zero outside the lens's circle.
KERNEL_FN float3 fisheye_direction(CONSTANT const KernelOptics *optics, float x, float y) {
  const float radius = sqrt(x * x + y * y);
  float angle = radius <= 1.0f ? 2.0f * asin(radius) : FAR_AWAY;
  if (optics->view == VIEW_POLYNOMIAL) {
    angle = fisheye_polynomial(optics, radius).x;
  }
  if (!is_finite(angle) || fabs(angle) > optics->fisheye_limit) {
    return splat3(0.0f);
  }
  const float2 circle = unit_circle(angle / TWO_PI);
  const float3 outwards = normalize_or(make_float3(x, y, 0.0f), make_float3(0.0f, 1.0f, 0.0f));
  return make_float3(outwards.x * circle.y, outwards.y * circle.y, circle.x);
}

// Of unit length, or zero where the film sees nothing.
KERNEL_FN float3 panorama_direction(CONSTANT const KernelOptics *optics, float x, float y) {
  const float2 around = unit_circle(x / TWO_PI);
  const float2 above = unit_circle(y / TWO_PI);
  float3 seen = make_float3(around.y * above.x, above.y, around.x * above.x);
  if (optics->view == VIEW_CYLINDER) {
    seen = make_float3(around.y, y, around.x);
  } else if (optics->view == VIEW_CUBE_FACE) {
    seen.y *= around.x; // Brown 2017, "Bringing pixels front and center in VR video".
  } else if (optics->view >= VIEW_POLYNOMIAL) {
    seen = fisheye_direction(optics, x, y);
  }
  seen = normalize_or(seen, splat3(0.0f));
  return optics->view == VIEW_MIRROR_BALL ? make_float3(seen.x, -seen.z, seen.y)
                                          : make_float3(seen.z, -seen.x, seen.y);
}

// The mean of the angles to the next column and row. They are taken towards the middle of the film,
// so as to stay within a fisheye's circle.
KERNEL_FN float panorama_pixel_angle(CONSTANT const KernelCamera *camera, float2 p) {
  const float across = copysign(camera->optics.film_width / (float)camera->width, p.x);
  const float up = copysign(camera->optics.film_height / (float)camera->height, p.y);
  float3 centre = splat3(0.0f);
  float sum = 0.0f;
  for (int i = 0; i < 3; i++) {
    const float3 direction =
        panorama_direction(&camera->optics, i == 1 ? p.x - across : p.x, i == 2 ? p.y - up : p.y);
    centre = i == 0 ? direction : centre;
    sum += length(direction - centre);
  }
  return 0.5f * sum;
}

// By Newton's method, which starts at the centre.
KERNEL_FN float fisheye_radius(CONSTANT const KernelOptics *optics, float angle) {
  float radius = 0.0f;
  for (int step = 0; step < 10; step++) {
    const float2 found = fisheye_polynomial(optics, radius);
    radius += safe_divide(angle - found.x, found.y);
  }
  return is_finite(radius) ? radius : 0.0f;
}

// Where the film shows a point of camera space.
KERNEL_FN float2 film_position(CONSTANT const KernelOptics *optics, float3 p) {
  if (!is_panorama(optics)) {
    const float scale = optics->view == VIEW_PERSPECTIVE ? safe_divide(1.0f, p.z) : 1.0f;
    const float2 ideal = make_float2(p.x * scale, p.y * scale);
    return optics->is_distorted != 0 ? distort(optics, ideal) : ideal;
  }
  const float3 seen =
      optics->view == VIEW_MIRROR_BALL ? make_float3(p.x, p.z, -p.y) : make_float3(-p.y, p.z, p.x);
  if (optics->view >= VIEW_POLYNOMIAL) {
    const float off_axis = sqrt(seen.x * seen.x + seen.y * seen.y);
    const float angle = atan2(off_axis, seen.z);
    const float radius = optics->view == VIEW_POLYNOMIAL ? fisheye_radius(optics, angle)
                                                         : unit_circle(angle / (2.0f * TWO_PI)).y;
    return make_float2(radius * safe_divide(seen.x, off_axis),
                       radius * safe_divide(seen.y, off_axis));
  }
  const float run =
      optics->view == VIEW_CUBE_FACE ? seen.z : sqrt(seen.x * seen.x + seen.z * seen.z);
  return make_float2(atan2(seen.x, seen.z),
                     optics->view == VIEW_CYLINDER ? safe_divide(seen.y, run) : atan2(seen.y, run));
}

KERNEL_END
