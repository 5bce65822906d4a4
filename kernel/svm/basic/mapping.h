// The mapping node, in two instructions so that a constant rotation is folded away.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

// The columns of a rotation about X, then Y, then Z.
typedef struct {
  SvmVector angles;
  SvmVector x, y, z;
} SvmEulerRotation;

KERNEL_FN void svm_euler_rotation(Svm svm, GLOBAL const SvmEulerRotation *node) {
  const float3 turns = svm_vector(svm, node->angles) * (0.5f * INVERSE_PI);
  const float2 a = unit_circle(turns.x);
  const float2 b = unit_circle(turns.y);
  const float2 c = unit_circle(turns.z);
  const float3 turned_y = make_float3(-c.y, c.x, 0.0f);
  const float3 turned_z = make_float3(b.y * c.x, b.y * c.y, b.x);
  svm_set_vector(svm, node->x, make_float3(b.x * c.x, b.x * c.y, -b.y));
  svm_set_vector(svm, node->y, turned_y * a.x + turned_z * a.y);
  svm_set_vector(svm, node->z, turned_z * a.x - turned_y * a.y);
}

enum { MAPPING_POINT, MAPPING_TEXTURE, MAPPING_VECTOR, MAPPING_NORMAL };

typedef struct {
  uint kind;
  SvmVector vector, location, scale;
  SvmVector x, y, z;
  SvmVector result;
} SvmMapping;

KERNEL_FN void svm_mapping(Svm svm, GLOBAL const SvmMapping *node) {
  const float3 vector = svm_vector(svm, node->vector);
  const float3 location = svm_vector(svm, node->location);
  const float3 scale = svm_vector(svm, node->scale);
  Basis rotation;
  rotation.x = svm_vector(svm, node->x);
  rotation.y = svm_vector(svm, node->y);
  rotation.z = svm_vector(svm, node->z);
  float3 result;
  if (node->kind == MAPPING_TEXTURE) {
    result = safe_divide3(basis_to_local(rotation, vector - location), scale);
  } else if (node->kind == MAPPING_NORMAL) {
    result = normalize_or(basis_to_world(rotation, safe_divide3(vector, scale)), splat3(0.0f));
  } else {
    result = basis_to_world(rotation, vector * scale);
    result += node->kind == MAPPING_POINT ? location : splat3(0.0f);
  }
  svm_set_vector(svm, node->result, result);
}

KERNEL_END
