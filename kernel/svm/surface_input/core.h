// What a point of a cloud, or a curve, says of itself.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

// All zero unless the shading point is on that `kind` of primitive.
typedef struct {
  uint kind;
  SvmFloat is_on_it;
  SvmVector center;
  SvmFloat radius;
  SvmVector tangent;
} SvmCore;

KERNEL_FN void svm_core(Svm svm, GLOBAL const SvmCore *node) {
  const bool is_on_it = primitive_kind(svm.point->primitive) == node->kind;
  CurvePoint core = {splat3(0.0f), 0.0f, splat3(0.0f)};
  if (HAS_FEATURE(svm.scene, RARE_GEOMETRY) && is_on_it) {
    core = core_of(svm.scene, svm.point->primitive, svm.point->u, svm.point->time);
  }
  svm_set_float(svm, node->is_on_it, is_on_it ? 1.0f : 0.0f);
  svm_set_vector(svm, node->center, core.center);
  svm_set_float(svm, node->radius, core.radius);
  svm_set_vector(svm, node->tangent, core.tangent);
}

KERNEL_END
