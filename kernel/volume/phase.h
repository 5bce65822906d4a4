// Phase functions. They take the haversine of the angle by which light is turned, (1 - cosine) / 2,
// which stays precise in their forward peaks.
#pragma once

#include "kernel/sampling/sobol.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

// Draine 2003: `first` is the anisotropy g, and `second` the alpha that turns Henyey and
// Greenstein's function (0) into Rayleigh's (1, with no anisotropy). Fournier and Forand 1994, for
// natural waters: `first` is the particles' index of refraction, and `second` the share of light
// that is scattered backwards.
enum { PHASE_DRAINE, PHASE_FOURNIER_FORAND };

typedef struct {
  uint kind;
  float first, second;
} Phase;

KERNEL_FN Phase phase_within_limits(uint kind, float first, float second) {
  const Phase draine = {kind, clamp(first, -0.999f, 0.999f), fmax(second, -1.0f)};
  const Phase water = {kind, fmax(first, 1.001f), clamp(fabs(second), 1e-4f, 0.499f)};
  return kind == PHASE_DRAINE ? draine : water;
}

KERNEL_FN float draine_value(float g, float alpha, float haversine) {
  const float base = square(1.0f - g) + 4.0f * g * haversine;
  const float lift = (1.0f + alpha * square(1.0f - 2.0f * haversine)) /
                     (1.0f + alpha * (1.0f + 2.0f * g * g) / 3.0f);
  return (1.0f - g * g) * lift / (4.0f * PI * fmax(base * safe_sqrt(base), 1e-12f));
}

KERNEL_FN float henyey_greenstein_haversine(float g, float u) {
  // The usual inversion, arranged so that it does not divide by g.
  const float bottom = 1.0f - g + 2.0f * g * (1.0f - u);
  return saturate(u * square(1.0f - g) * (1.0f + g * (1.0f - u)) / square(bottom));
}

// Its formulas are 0 / 0 at delta = 1, and smooth around it.
KERNEL_FN float water_delta(float ior, float haversine) {
  const float delta = 4.0f * haversine / (3.0f * square(ior - 1.0f));
  return fabs(delta - 1.0f) < 0.02f ? 1.0f + copysign(0.02f, delta - 1.0f) : delta;
}

// The function's value, and the share of light that it turns by less.
KERNEL_CALL float2 water_phase(Phase phase, float haversine) {
  const float s = fmax(haversine, 1e-12f);
  const float side = water_delta(phase.first, 0.5f);
  const float back = water_delta(phase.first, 1.0f);
  const float slope = log(1.0f + 2.0f * phase.second * (side - 1.0f)) / log(side);
  const float tail = (pow(back, slope) - 1.0f) / (back - 1.0f);
  const float delta = water_delta(phase.first, s);
  const float power = pow(delta, slope);
  const float ratio = (power - 1.0f) / (delta - 1.0f);
  const float cosine = 1.0f - 2.0f * s;
  const float ratio_rise = (slope * power - delta * ratio) / ((delta - 1.0f) * s);
  const float value =
      ratio - (1.0f - s) * ratio_rise + 0.25f * tail * (3.0f * cosine * cosine - 1.0f);
  return make_float2(fmax(value, 0.0f) / (4.0f * PI),
                     1.0f - (1.0f - s) * ratio + 0.125f * tail * cosine * (1.0f - cosine * cosine));
}

KERNEL_FN float phase_value(Phase phase, float haversine) {
  return phase.kind == PHASE_DRAINE ? draine_value(phase.first, phase.second, haversine)
                                    : water_phase(phase, haversine).x;
}

// `seed` gives more numbers, should they be needed.
KERNEL_FN float phase_sample(Phase phase, float u, uint seed) {
  if (phase.kind == PHASE_FOURNIER_FORAND) {
    float logarithm = -20.0f;
    for (int i = 0; i < 20; i++) {
      const float step = 10.0f / (float)(1 << i);
      logarithm += water_phase(phase, exp2(logarithm)).y < u ? step : -step;
    }
    return exp2(logarithm);
  }
  // Henyey and Greenstein's, thinned out by Draine's factor. At least a third are kept.
  float haversine = henyey_greenstein_haversine(phase.first, u);
  for (int i = 0; i < 40 && phase.second != 0.0f; i++) {
    if (next_random(&seed) * (1.0f + fmax(phase.second, 0.0f)) <
        1.0f + phase.second * square(1.0f - 2.0f * haversine)) {
      break;
    }
    haversine = henyey_greenstein_haversine(phase.first, next_random(&seed));
  }
  return haversine;
}

KERNEL_FN float haversine_between(float3 a, float3 b) {
  return saturate(0.25f * length_squared(a - b));
}

KERNEL_FN float3 turned_direction(float3 direction, float haversine, float turns) {
  const float2 around = unit_circle(turns);
  const float sine = 2.0f * safe_sqrt(haversine * (1.0f - haversine));
  return normalize(
      basis_to_world(basis_around(direction),
                     make_float3(sine * around.x, sine * around.y, 1.0f - 2.0f * haversine)));
}

KERNEL_END
