// Sums of gradient noise over octaves: Musgrave, in Ebert et al. 2002, "Texturing and Modeling".
// One instruction gives one number; the compiler builds colours and distortion from several.
#pragma once

#include "kernel/svm/pattern/perlin.h"

KERNEL_BEGIN

#define MAX_DETAIL 15.0f

enum { FRACTAL_BROWNIAN, FRACTAL_MULTIPLIED, FRACTAL_HYBRID, FRACTAL_RIDGED, FRACTAL_TERRAIN };

// Brownian noise in three dimensions, which is what nearly every scene uses.
typedef struct {
  uint normalizes;
  SvmPoint point;
  SvmFloat scale;
  SvmPoint shift; // Added after scaling.
  SvmFloat detail, roughness, lacunarity;
  SvmFloat result;
} SvmNoise;

// Any other.
typedef struct {
  uint dimensions, kind;
  SvmFloat offset, gain;
  SvmNoise noise;
} SvmFractal;

typedef struct {
  float value;
  float reach;  // The sum of the amplitudes so far.
  float weight; // What the octaves so far leave to the next.
} Octaves;

KERNEL_FN Octaves with_octave(Octaves sum, uint kind, float noise, float amplitude, float offset,
                              float gain) {
  if (kind == FRACTAL_BROWNIAN) {
    sum.value += amplitude * noise;
  } else if (kind == FRACTAL_MULTIPLIED) {
    sum.value *= 1.0f + amplitude * noise;
  } else if (kind == FRACTAL_HYBRID) {
    const float signal =
        sum.weight > 0.001f ? fmin(sum.weight, 1.0f) * amplitude * (noise + offset) : 0.0f;
    sum.value += signal;
    sum.weight = gain * signal;
  } else if (kind == FRACTAL_RIDGED) {
    const float signal = sum.weight * square(offset - fabs(noise));
    sum.value += amplitude * signal;
    sum.weight = saturate(gain * signal);
  } else {
    sum.value += sum.weight * amplitude * (noise + offset);
    sum.weight = sum.value;
  }
  sum.reach += amplitude;
  return sum;
}

KERNEL_FN float4 noise_point(Svm svm, GLOBAL const SvmNoise *node) {
  return svm_point(svm, node->point) * svm_float(svm, node->scale) + svm_point(svm, node->shift);
}

// The result once `sum` includes this octave. A fraction of detail fades the last one in.
KERNEL_FN float faded_in(GLOBAL const SvmNoise *node, float before, Octaves sum, int octave,
                         float detail) {
  const float after = node->normalizes != 0 ? 0.5f + 0.5f * sum.value / sum.reach : sum.value;
  return cross_fade(before, after, fmin(detail - (float)(octave - 1), 1.0f));
}

KERNEL_FN void svm_noise(Svm svm, GLOBAL const SvmNoise *node) {
  const float detail = clamp(svm_float(svm, node->detail), 0.0f, MAX_DETAIL);
  const float roughness = fmax(svm_float(svm, node->roughness), 0.0f);
  const float lacunarity = svm_float(svm, node->lacunarity);
  float3 p = xyz(noise_point(svm, node));
  Octaves sum = {0.0f, 0.0f, 1.0f};
  float amplitude = 1.0f;
  float result = 0.0f;
  for (int octave = 0; octave <= (int)ceil(detail); octave++) {
    sum.value += amplitude * perlin_noise_3d(p);
    sum.reach += amplitude;
    if ((float)(octave + 1) > detail) {
      result = faded_in(node, result, sum, octave, detail);
    }
    amplitude *= roughness;
    p *= lacunarity;
  }
  svm_set_float(svm, node->result, nearest_finite(result));
}

KERNEL_FN void svm_fractal(Svm svm, GLOBAL const SvmFractal *node) {
  GLOBAL const SvmNoise *shape = &node->noise;
  const float given = clamp(svm_float(svm, shape->detail), 0.0f, MAX_DETAIL);
  const float detail = node->kind == FRACTAL_RIDGED ? floor(given) : given;
  float4 p = noise_point(svm, shape);
  Octaves sum = {node->kind == FRACTAL_MULTIPLIED ? 1.0f : 0.0f, 0.0f, 1.0f};
  float amplitude = 1.0f;
  float result = 0.0f;
  for (int octave = 0; octave <= (int)ceil(detail); octave++) {
    sum = with_octave(sum, node->kind, perlin_noise(node->dimensions, p), amplitude,
                      svm_float(svm, node->offset), svm_float(svm, node->gain));
    result = faded_in(shape, result, sum, octave, detail);
    amplitude *= fmax(svm_float(svm, shape->roughness), 0.0f);
    p = p * svm_float(svm, shape->lacunarity);
  }
  svm_set_float(svm, shape->result, nearest_finite(result));
}

KERNEL_END
