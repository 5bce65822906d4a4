// A watertight ray-triangle test, after Woop, Benthin and Wald 2013.
//
// Each vertex is sheared onto a plane across the ray by the same operations whichever triangle it
// belongs to. Each edge is then judged by comparing two rounded products: rounding is monotonic,
// and a comparison cannot be fused into a multiply-add, so both triangles of an edge always agree.
#pragma once

#include "kernel/bvh/ray.h"

KERNEL_BEGIN

typedef struct {
  float3 origin;
  float3 direction;
  float3 shear_x; // Two rows that map the direction to zero.
  float3 shear_y;
} ShearedRay;

KERNEL_FN ShearedRay shear_ray(float3 origin, float3 d, float3 inverse) {
  const float3 size = fabs(d);
  ShearedRay ray;
  ray.origin = origin;
  ray.direction = d;
  if (size.x >= size.y && size.x >= size.z) {
    ray.shear_x = make_float3(-d.y * inverse.x, 1.0f, 0.0f);
    ray.shear_y = make_float3(-d.z * inverse.x, 0.0f, 1.0f);
  } else if (size.y >= size.z) {
    ray.shear_x = make_float3(0.0f, -d.z * inverse.y, 1.0f);
    ray.shear_y = make_float3(1.0f, -d.x * inverse.y, 0.0f);
  } else {
    ray.shear_x = make_float3(1.0f, 0.0f, -d.x * inverse.z);
    ray.shear_y = make_float3(0.0f, 1.0f, -d.y * inverse.z);
  }
  return ray;
}

KERNEL_FN float shear(float3 row, float3 v) {
  return mad(row.x, v.x, mad(row.y, v.y, row.z * v.z));
}

// On a hit between t_min and hit->t, sets the hit's t, u and v.
KERNEL_FN bool intersect_triangle(const ShearedRay *ray, float t_min, float3 a, float3 b, float3 c,
                                  Hit *hit) {
  const float3 to_a = a - ray->origin;
  const float3 to_b = b - ray->origin;
  const float3 to_c = c - ray->origin;
  const float ax = shear(ray->shear_x, to_a);
  const float ay = shear(ray->shear_y, to_a);
  const float bx = shear(ray->shear_x, to_b);
  const float by = shear(ray->shear_y, to_b);
  const float cx = shear(ray->shear_x, to_c);
  const float cy = shear(ray->shear_y, to_c);
  const float3 left = make_float3(bx * cy, cx * ay, ax * by);
  const float3 right = make_float3(by * cx, cy * ax, ay * bx);
  const bool any_left = left.x > right.x || left.y > right.y || left.z > right.z;
  const bool any_right = left.x < right.x || left.y < right.y || left.z < right.z;
  if (any_left == any_right) {
    return false;
  }

  // The plane gives a distance that stays precise near a very large triangle.
  const float3 normal = cross(b - a, c - a);
  const float t = dot(to_a, normal) / dot(ray->direction, normal);
  if (!(t > t_min && t < hit->t)) {
    return false;
  }
  const float3 weights = fabs(left - right);
  const float scale = safe_divide(1.0f, weights.x + weights.y + weights.z);
  hit->t = t;
  hit->u = weights.y * scale;
  hit->v = weights.z * scale;
  return true;
}

KERNEL_END
