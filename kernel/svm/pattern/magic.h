// The magic texture: three plane waves, one to a channel, that are fed through each other.
#pragma once

#include "kernel/svm/converter/math.h"

KERNEL_BEGIN

#define MAX_MAGIC_STEPS 10

// Sets one channel to the cosine of (red + green_sign * green + blue_sign * blue + phase).
typedef struct {
  uint channel;
  float green_sign, blue_sign;
  float phase; // In turns.
} MagicStep;

typedef struct {
  SvmVector vector;
  SvmFloat scale, distortion;
  uint depth;
  MagicStep steps[MAX_MAGIC_STEPS];
  SvmVector color;
  SvmFloat mean;
} SvmMagic;

KERNEL_FN void svm_magic(Svm svm, GLOBAL const SvmMagic *node) {
  const float distortion = svm_float(svm, node->distortion);
  // Blender wraps the point before it scales it.
  const float3 turns = svm_vector(svm, node->vector) * (0.5f * INVERSE_PI);
  const float3 wrapped = turns - make_float3(trunc(turns.x), trunc(turns.y), trunc(turns.z));
  const float3 p = wrapped * (5.0f * svm_float(svm, node->scale));
  float3 waves = make_float3(unit_circle(p.x + p.y + p.z).y, unit_circle(p.x - p.y + p.z).x,
                             -unit_circle(p.x + p.y - p.z).x);
  waves *= node->depth > 0 ? distortion : 1.0f;
  for (uint i = 0; i < node->depth; i++) {
    const MagicStep next = node->steps[i];
    const float angle = waves.x + next.green_sign * waves.y + next.blue_sign * waves.z;
    const float wave = distortion * unit_circle(angle * (0.5f * INVERSE_PI) + next.phase).x;
    waves = make_float3(next.channel == 0 ? wave : waves.x, next.channel == 1 ? wave : waves.y,
                        next.channel == 2 ? wave : waves.z);
  }
  const float3 color = 0.5f - waves * (distortion != 0.0f ? 0.5f / distortion : 1.0f);
  svm_set_finite(svm, node->color, color);
  svm_set_float(svm, node->mean, nearest_finite(average(color)));
}

KERNEL_END
