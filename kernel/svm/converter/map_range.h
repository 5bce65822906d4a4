// Carries a number from one range to another.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

enum { RANGE_LINEAR, RANGE_STEPPED, RANGE_SMOOTH, RANGE_SMOOTHER };

typedef struct {
  uint shape;
  uint clamps;
  SvmFloat value, from_start, from_end, to_start, to_end, steps;
  SvmFloat if_empty; // The result, before clamping, if the first range has no width.
  SvmFloat result;
} SvmMapRange;

KERNEL_FN void svm_map_range(Svm svm, GLOBAL const SvmMapRange *node) {
  const float from_start = svm_float(svm, node->from_start);
  const float width = svm_float(svm, node->from_end) - from_start;
  float share = safe_divide(svm_float(svm, node->value) - from_start, width);
  if (node->shape == RANGE_STEPPED) {
    const float steps = svm_float(svm, node->steps);
    share = steps > 0.0f ? floor(share * (steps + 1.0f)) / steps : 0.0f;
  } else if (node->shape == RANGE_SMOOTH) {
    share = smooth_step(share);
  } else if (node->shape == RANGE_SMOOTHER) {
    share = quintic_step(saturate(share));
  }
  const float start = svm_float(svm, node->to_start);
  const float end = svm_float(svm, node->to_end);
  float result = width != 0.0f ? interpolate(start, end, share) : svm_float(svm, node->if_empty);
  if (node->clamps != 0) {
    result = clamp(result, fmin(start, end), fmax(start, end));
  }
  svm_set_float(svm, node->result, nearest_finite(result));
}

KERNEL_END
