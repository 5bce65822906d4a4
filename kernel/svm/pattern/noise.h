// Sums of gradient noise over octaves: Musgrave, in Ebert et al. 2002, "Texturing and Modeling".
// One instruction gives one number; the compiler builds colours and distortion from several.
#pragma once

#include "kernel/svm/pattern/perlin.h"

KERNEL_BEGIN

#define MOST_DETAIL 15.0f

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

// A fraction of detail fades one more octave in.
KERNEL_FN void fractal_noise(Svm svm, GLOBAL const SvmNoise *node, uint dimensions, uint kind,
                             float offset, float gain) {
  float4 p =
      svm_point(svm, node->point) * svm_float(svm, node->scale) + svm_point(svm, node->shift);
  p.w = dimensions == 4 ? p.w : 0.0f;
  const float given_detail = clamp(svm_float(svm, node->detail), 0.0f, MOST_DETAIL);
  const float detail = kind == FRACTAL_RIDGED ? floor(given_detail) : given_detail;
  const float roughness = fmax(svm_float(svm, node->roughness), 0.0f);
  const float lacunarity = svm_float(svm, node->lacunarity);
  Octaves sum = {kind == FRACTAL_MULTIPLIED ? 1.0f : 0.0f, 0.0f, 1.0f};
  float amplitude = 1.0f;
  float result = 0.0f;
  for (int octave = 0; octave <= (int)ceil(detail); octave++) {
    sum = with_octave(sum, kind, perlin_noise(dimensions, p), amplitude, offset, gain);
    const float value = node->normalizes != 0 ? 0.5f + 0.5f * sum.value / sum.reach : sum.value;
    result = cross_fade(result, value, fmin(detail - (float)(octave - 1), 1.0f));
    amplitude *= roughness;
    p = p * lacunarity;
  }
  svm_set_float(svm, node->result, nearest_finite(result));
}

KERNEL_FN void svm_noise(Svm svm, GLOBAL const SvmNoise *node) {
  fractal_noise(svm, node, 3, FRACTAL_BROWNIAN, 0.0f, 0.0f);
}

KERNEL_FN void svm_fractal(Svm svm, GLOBAL const SvmFractal *node) {
  fractal_noise(svm, &node->noise, node->dimensions, node->kind, svm_float(svm, node->offset),
                svm_float(svm, node->gain));
}

KERNEL_END
