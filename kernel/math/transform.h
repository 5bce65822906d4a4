// Affine transforms.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// The three rows of a matrix whose fourth row is 0 0 0 1.
typedef struct {
  float4 x, y, z;
} Transform;

KERNEL_FN float3 transform_direction(Transform m, float3 v) {
  return make_float3(dot(xyz(m.x), v), dot(xyz(m.y), v), dot(xyz(m.z), v));
}

KERNEL_FN float3 transform_origin(Transform m) {
  return make_float3(m.x.w, m.y.w, m.z.w);
}

KERNEL_FN float3 transform_point(Transform m, float3 p) {
  return transform_direction(m, p) + transform_origin(m);
}

// Normals go from one space to another by the transpose of the opposite transform.
KERNEL_FN float3 transform_transposed(Transform m, float3 v) {
  return xyz(m.x) * v.x + xyz(m.y) * v.y + xyz(m.z) * v.z;
}

// Per axis, the largest magnitude met while transforming a point no larger than `magnitude`.
KERNEL_FN float3 transform_magnitude(Transform m, float3 magnitude) {
  const float3 linear = make_float3(dot(fabs(xyz(m.x)), magnitude), dot(fabs(xyz(m.y)), magnitude),
                                    dot(fabs(xyz(m.z)), magnitude));
  return linear + fabs(transform_origin(m));
}

KERNEL_END
