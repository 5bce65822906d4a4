// Tangents and tangent space.
#pragma once

#include "kernel/geometry/triangle_edges.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

// The unit vector along the part of `vector` that is perpendicular to `normal`, or else zero. With
// a zero normal it only normalises.
typedef struct {
  SvmVector vector, normal;
  SvmVector result;
} SvmOrthonormal;

KERNEL_FN void svm_orthonormal(Svm svm, GLOBAL const SvmOrthonormal *node) {
  const float3 vector = svm_vector(svm, node->vector);
  const float3 normal = svm_vector(svm, node->normal);
  svm_set_vector(svm, node->result,
                 normalize_or(vector - normal * dot(vector, normal), splat3(0.0f)));
}

// From tangent space to that of the basis's vectors, with the normal as Z. Cycles normalises the
// normal but not the tangent. A strength under one leans the vector towards the normal.
typedef struct {
  SvmVector vector;
  SvmFloat strength;
  SvmVector normal, tangent;
  SvmFloat sign;
  SvmVector result;
} SvmTangentSpace;

KERNEL_FN void svm_tangent_space(Svm svm, GLOBAL const SvmTangentSpace *node) {
  const float3 vector = svm_vector(svm, node->vector);
  const float strength = svm_float(svm, node->strength);
  const float sign = svm_float(svm, node->sign);
  const float3 normal = normalize_or(svm_vector(svm, node->normal), splat3(0.0f));
  const float3 tangent = svm_vector(svm, node->tangent);
  const float3 along = tangent * vector.x + cross(normal, tangent) * (sign * vector.y);
  const float height = interpolate(1.0f, vector.z, saturate(strength));
  // A mesh that has no such basis gives a sign of zero.
  svm_set_vector(svm, node->result,
                 sign != 0.0f ? along * strength + normal * height : splat3(0.0f));
}

// Turns the shading normal towards one for the front of the surface; zero leaves it as it is.
typedef struct {
  SvmVector normal, mapped;
  SvmFloat strength;
  SvmVector result;
} SvmMappedNormal;

KERNEL_FN void svm_mapped_normal(Svm svm, GLOBAL const SvmMappedNormal *node) {
  const float3 normal = svm_normal(svm, node->normal);
  const float3 mapped =
      normalize_or(svm_vector(svm, node->mapped) * facing_sign(svm.point), normal);
  const float strength = fmax(svm_float(svm, node->strength), 0.0f);
  const float3 result = normalize_or(normal + (mapped - normal) * strength, normal);
  svm_set_vector(svm, node->result, all_finite(result) ? result : normal);
}

KERNEL_END
