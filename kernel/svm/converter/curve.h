// A function given by evenly spaced samples from 0 to 1: one channel of a ramp or a curve.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

enum { CURVE_STEPPED, CURVE_LINEAR, CURVE_EXTRAPOLATED };

typedef struct {
  uint shape;
  uint table; // Where the samples start in `tables`.
  uint last;  // The index of the last one; at least 1.
  SvmFloat position;
  SvmFloat result;
} SvmCurve;

typedef struct {
  uint first;  // The result lies on the line through this sample and the next.
  float share; // Of the next.
} CurvePlace;

KERNEL_FN CurvePlace curve_place(uint shape, uint last, float position) {
  const float index = (shape == CURVE_EXTRAPOLATED ? position : saturate(position)) * (float)last;
  const uint first = min((uint)clamp(index, 0.0f, (float)last), last - 1);
  const float share = index - (float)first;
  const CurvePlace place = {first, shape == CURVE_STEPPED ? floor(share) : share};
  return place;
}

KERNEL_FN void svm_curve(Svm svm, GLOBAL const SvmCurve *node) {
  const CurvePlace place = curve_place(node->shape, node->last, svm_float(svm, node->position));
  GLOBAL const float *pair = ADDRESS(svm.scene, tables, node->table + place.first);
  svm_set_float(svm, node->result, nearest_finite(cross_fade(pair[0], pair[1], place.share)));
}

KERNEL_END
