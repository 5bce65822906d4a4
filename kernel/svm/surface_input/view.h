// Values that depend on where the surface is seen from.
#pragma once

#include "kernel/closure/fresnel.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

enum { VIEW_FRESNEL, VIEW_LAYER_FRESNEL, VIEW_LAYER_FACING };

typedef struct {
  uint kind;
  SvmVector normal;
  SvmFloat setting; // An index of refraction for VIEW_FRESNEL, else the layer's blend.
  SvmFloat result;
} SvmViewWeight;

// A blend of one half gives 1 - cosine; the others bend that curve towards 0 or 1.
KERNEL_FN float facing_weight(float cosine, float blend) {
  const float limited = clamp(blend, 0.0f, 0.99999f);
  const float exponent = limited < 0.5f ? 2.0f * limited : 0.5f / (1.0f - limited);
  return 1.0f - fast_power(clamp(cosine, 1e-30f, 1.0f), exponent);
}

KERNEL_FN void svm_view_weight(Svm svm, GLOBAL const SvmViewWeight *node) {
  // As in Cycles, a linked normal is not normalised.
  const float cosine = fmin(fabs(dot(svm_vector(svm, node->normal), svm.point->incoming)), 1e3f);
  const float setting = svm_float(svm, node->setting);
  if (node->kind == VIEW_LAYER_FACING) {
    svm_set_float(svm, node->result, facing_weight(cosine, setting));
    return;
  }
  const bool layer = node->kind == VIEW_LAYER_FRESNEL;
  const bool behind = (svm.point->flags & POINT_BACKFACING) != 0;
  const float ratio = clamp(layer ? 1.0f - setting : setting, 1e-5f, 1e10f);
  svm_set_float(svm, node->result,
                fresnel_dielectric(cosine, layer != behind ? 1.0f / ratio : ratio));
}

KERNEL_END
