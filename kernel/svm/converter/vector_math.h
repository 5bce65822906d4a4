// Functions of vectors that do not work on each component alone.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

enum {
  VECTOR_NORMALIZE,
  VECTOR_CROSS,
  VECTOR_PROJECT,      // a onto b.
  VECTOR_REFLECT,      // a at the normal b.
  VECTOR_REFRACT,      // a at the normal b; the scalar is the ratio of the indices.
  VECTOR_FACE_FORWARD, // a, negated unless b and c oppose each other.
  VECTOR_ROTATE        // a about the axis b; the scalar is the angle.
};

typedef struct {
  uint operation;
  SvmVector a, b, c;
  SvmFloat scalar;
  SvmVector result;
} SvmVectorMath;

KERNEL_FN float3 vector_math(uint operation, float3 a, float3 b, float3 c, float scalar) {
  const float3 direction = normalize_or(operation == VECTOR_NORMALIZE ? a : b, splat3(0.0f));
  const float height = dot(a, direction);
  const float3 along = direction * height;
  switch (operation) {
  case VECTOR_NORMALIZE:
    return direction;
  case VECTOR_CROSS:
    return cross(a, b);
  case VECTOR_PROJECT:
    return along;
  case VECTOR_REFLECT:
    return a - along * 2.0f;
  case VECTOR_REFRACT: {
    const float cosine_squared = 1.0f - square(scalar) * (1.0f - square(height));
    return cosine_squared < 0.0f ? splat3(0.0f)
                                 : (a - along) * scalar - direction * sqrt(cosine_squared);
  }
  case VECTOR_FACE_FORWARD:
    return dot(b, c) < 0.0f ? a : -a;
  default: {
    // Rodrigues' formula.
    const float2 turn = unit_circle(is_zero(direction) ? 0.0f : scalar * (0.5f * INVERSE_PI));
    return along + (a - along) * turn.x + cross(direction, a) * turn.y;
  }
  }
}

KERNEL_FN void svm_vector_math(Svm svm, GLOBAL const SvmVectorMath *node) {
  svm_set_finite(svm, node->result,
                 vector_math(node->operation, svm_vector(svm, node->a), svm_vector(svm, node->b),
                             svm_vector(svm, node->c), svm_float(svm, node->scalar)));
}

KERNEL_END
