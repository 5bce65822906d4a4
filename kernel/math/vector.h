// Vectors, colours and orthonormal bases.
#pragma once

#include "kernel/math/scalar.h"

KERNEL_BEGIN

// Three floats in a shared struct: OpenCL's float3 takes the room of four.
typedef struct {
  float x, y, z;
} PackedFloat3;

KERNEL_FN float3 unpack3(PackedFloat3 v) {
  return make_float3(v.x, v.y, v.z);
}

KERNEL_FN PackedFloat3 pack3(float3 v) {
  const PackedFloat3 packed = {v.x, v.y, v.z};
  return packed;
}

KERNEL_FN float3 splat3(float x) {
  return make_float3(x, x, x);
}

KERNEL_FN float3 xyz(float4 v) {
  return make_float3(v.x, v.y, v.z);
}

KERNEL_FN float4 with_w(float3 v, float w) {
  return make_float4(v.x, v.y, v.z, w);
}

KERNEL_FN float max_component(float3 v) {
  return fmax(fmax(v.x, v.y), v.z);
}

KERNEL_FN float min_component(float3 v) {
  return fmin(fmin(v.x, v.y), v.z);
}

KERNEL_FN float average(float3 v) {
  return (v.x + v.y + v.z) * (1.0f / 3.0f);
}

KERNEL_FN bool is_zero(float3 v) {
  return v.x == 0.0f && v.y == 0.0f && v.z == 0.0f;
}

KERNEL_FN bool all_finite(float3 v) {
  return is_finite(v.x) && is_finite(v.y) && is_finite(v.z);
}

KERNEL_FN float3 non_negative(float3 v) {
  return fmax(v, splat3(0.0f));
}

KERNEL_FN float3 saturate3(float3 v) {
  return fmin(non_negative(v), splat3(1.0f));
}

KERNEL_FN float3 safe_divide3(float3 a, float3 b) {
  return make_float3(safe_divide(a.x, b.x), safe_divide(a.y, b.y), safe_divide(a.z, b.z));
}

// OpenCL's own length() and normalize() guard against overflow, at several times the cost. Some
// drivers declare them as macros.
#ifdef __OPENCL_C_VERSION__
#undef length
#undef normalize
#define length plain_length
#define normalize plain_normalize
#endif

KERNEL_FN float length_squared(float3 v) {
  return dot(v, v);
}

KERNEL_FN float length(float3 v) {
  return fast_sqrt(dot(v, v));
}

KERNEL_FN float3 normalize(float3 v) {
  return v * rsqrt(dot(v, v));
}

KERNEL_FN float3 normalize_or(float3 v, float3 fallback) {
  const float squared = dot(v, v);
  return squared > 1e-36f ? v * rsqrt(squared) : fallback;
}

// The mirror image of `direction` about `normal`; both point away from the surface.
KERNEL_FN float3 mirror(float3 direction, float3 normal) {
  return normal * (2.0f * dot(direction, normal)) - direction;
}

typedef struct {
  float3 x, y, z;
} Basis;

// Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
KERNEL_FN Basis basis_around(float3 z) {
  const float side = copysign(1.0f, z.z);
  const float a = -1.0f / (side + z.z);
  const float b = z.x * z.y * a;
  Basis basis;
  basis.x = make_float3(1.0f + side * z.x * z.x * a, side * b, -side * z.x);
  basis.y = make_float3(b, side + z.y * z.y * a, -z.y);
  basis.z = z;
  return basis;
}

// Its x leans towards `along`, if that gives a direction.
KERNEL_FN Basis basis_along(float3 z, float3 along) {
  const float3 across = cross(z, along);
  Basis basis;
  basis.y = length_squared(across) > 1e-10f * length_squared(along) ? normalize(across)
                                                                    : basis_around(z).y;
  basis.x = cross(basis.y, z);
  basis.z = z;
  return basis;
}

KERNEL_FN float3 basis_to_world(Basis basis, float3 v) {
  return basis.x * v.x + basis.y * v.y + basis.z * v.z;
}

KERNEL_FN float3 basis_to_local(Basis basis, float3 v) {
  return make_float3(dot(basis.x, v), dot(basis.y, v), dot(basis.z, v));
}

// A direction as two 16-bit coordinates on an unfolded octahedron. The axes are exact.
#define OCTAHEDRON_STEPS 32767.0f

KERNEL_FN uint encode_direction(float3 direction) {
  const float3 p = direction / (fabs(direction.x) + fabs(direction.y) + fabs(direction.z));
  const float x = p.z < 0.0f ? copysign(1.0f - fabs(p.y), p.x) : p.x;
  const float y = p.z < 0.0f ? copysign(1.0f - fabs(p.x), p.y) : p.y;
  const uint low = (uint)floor((x + 1.0f) * OCTAHEDRON_STEPS + 0.5f);
  const uint high = (uint)floor((y + 1.0f) * OCTAHEDRON_STEPS + 0.5f);
  return low | (high << 16);
}

KERNEL_FN float3 decode_direction(uint code) {
  const float x = (float)(code & 0xffffU) - OCTAHEDRON_STEPS;
  const float y = (float)(code >> 16) - OCTAHEDRON_STEPS;
  const float z = OCTAHEDRON_STEPS - fabs(x) - fabs(y);
  const float fold = fmax(-z, 0.0f);
  return normalize(make_float3(x - copysign(fold, x), y - copysign(fold, y), z));
}

KERNEL_END
