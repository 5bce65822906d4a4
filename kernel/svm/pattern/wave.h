// Bands and rings.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

enum { WAVE_SINE, WAVE_SAW, WAVE_TRIANGLE };

typedef struct {
  uint has_rings, profile;
  SvmVector vector;
  SvmFloat scale;
  SvmVector rates; // In radians for each unit along an axis.
  SvmFloat phase, distortion;
  SvmFloat noise; // From 0 to 1.
  SvmFloat result;
} SvmWave;

KERNEL_FN void svm_wave(Svm svm, GLOBAL const SvmWave *node) {
  // Blender's nudge, which keeps a face that lies on the saw's edge to one side of it.
  const float3 p =
      (svm_vector(svm, node->vector) * svm_float(svm, node->scale) + 0.000001f) * 0.999999f;
  const float3 angles = p * svm_vector(svm, node->rates);
  const float angle = node->has_rings != 0 ? length(angles) : angles.x + angles.y + angles.z;
  const float bend = svm_float(svm, node->distortion) * (2.0f * svm_float(svm, node->noise) - 1.0f);
  const float turns = (angle + svm_float(svm, node->phase) + bend) * (0.5f * INVERSE_PI);
  float result = turns - floor(turns);
  if (node->profile == WAVE_SINE) {
    result = 0.5f - 0.5f * unit_circle(result).x;
  } else if (node->profile == WAVE_TRIANGLE) {
    result = 2.0f * fmin(result, 1.0f - result);
  }
  svm_set_float(svm, node->result, saturate(result));
}

KERNEL_END
