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

KERNEL_FN Transform transform_between(Transform from, Transform to, float along) {
  const Transform between = {from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along,
                             from.z + (to.z - from.z) * along};
  return between;
}

// Zero if there is none.
KERNEL_FN Transform transform_inverse(Transform m) {
  // At unit size, the determinant stays in range.
  const float shrink =
      safe_divide(1.0f, max_component(fmax(fabs(xyz(m.x)), fmax(fabs(xyz(m.y)), fabs(xyz(m.z))))));
  const float3 a = make_float3(m.x.x, m.y.x, m.z.x) * shrink;
  const float3 b = make_float3(m.x.y, m.y.y, m.z.y) * shrink;
  const float3 c = make_float3(m.x.z, m.y.z, m.z.z) * shrink;
  const float factor = safe_divide(shrink, dot(a, cross(b, c)));
  const float3 x = cross(b, c) * factor;
  const float3 y = cross(c, a) * factor;
  const float3 z = cross(a, b) * factor;
  const float3 back = -transform_origin(m);
  const Transform inverse = {with_w(x, dot(x, back)), with_w(y, dot(y, back)),
                             with_w(z, dot(z, back))};
  return inverse;
}

KERNEL_END
