// Changes of space, and what is known about the object.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

enum { SPACE_WORLD, SPACE_OBJECT, SPACE_CAMERA };
enum { TRANSFORM_VECTOR, TRANSFORM_POINT, TRANSFORM_NORMAL };

// Between world space and one of the two others. Where there is no object, its space is the
// world's.
typedef struct {
  uint space;
  uint to_world;
  uint kind;
  SvmVector vector;
  SvmVector result;
} SvmTransform;

KERNEL_FN void svm_transform(Svm svm, GLOBAL const SvmTransform *node) {
  float3 vector = svm_vector(svm, node->vector);
  if (node->space == SPACE_CAMERA || svm.point->object != NO_INDEX) {
    const bool is_normal = node->kind == TRANSFORM_NORMAL;
    const bool outward = (node->to_world != 0) != is_normal;
    const float time = svm.point->time;
    Transform matrix;
    if (node->space == SPACE_CAMERA) {
      matrix = outward ? camera_to_world(svm.scene, time) : world_to_camera(svm.scene, time);
    } else {
      matrix = outward ? object_to_world(svm.scene, svm.point->object, time)
                       : world_to_object(svm.scene, svm.point->object, time);
    }
    if (is_normal) {
      vector = normalize_or(transform_transposed(matrix, vector), splat3(0.0f));
    } else {
      vector = transform_direction(matrix, vector) +
               transform_origin(matrix) * (node->kind == TRANSFORM_POINT ? 1.0f : 0.0f);
    }
  }
  svm_set_vector(svm, node->result, vector);
}

typedef struct {
  SvmVector color;
  SvmFloat alpha, object_index, material_index, random;
} SvmObjectInfo;

KERNEL_FN void svm_object_info(Svm svm, GLOBAL const SvmObjectInfo *node) {
  float4 color = make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  float index = 0.0f;
  float random = 0.0f;
  if (svm.point->object != NO_INDEX) {
    GLOBAL const KernelObject *object = ADDRESS(svm.scene, objects, svm.point->object);
    color = object->color;
    index = object->index;
    random = object->random;
  }
  svm_set_vector(svm, node->color, xyz(color));
  svm_set_float(svm, node->alpha, color.w);
  svm_set_float(svm, node->object_index, index);
  svm_set_float(svm, node->material_index, FETCH(svm.scene, shaders, svm.point->shader).index);
  svm_set_float(svm, node->random, random);
}

KERNEL_END
