// Distances along a ray through a medium: exponential free flights, and equiangular sampling (Kulla
// and Fajardo 2012).
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// The integral of exp(-rate t) from 0 to `t_max`.
KERNEL_FN float decay_integral(float rate, float t_max) {
  const float depth = rate * t_max;
  return depth < 0.01f ? t_max * (1.0f - depth * (0.5f - depth / 6.0f))
                       : (1.0f - exp(-depth)) / rate;
}

KERNEL_FN float3 decay_integrals(float3 rates, float t_max) {
  return make_float3(decay_integral(rates.x, t_max), decay_integral(rates.y, t_max),
                     decay_integral(rates.z, t_max));
}

// With density proportional to exp(-rate t), up to `t_max`.
KERNEL_FN float sample_decay(float rate, float t_max, float u) {
  const float reach = u * decay_integral(rate, t_max);
  const float share = fmin(reach * rate, BELOW_ONE);
  const float t =
      share < 0.01f ? reach * (1.0f + share * (0.5f + share / 3.0f)) : -log(1.0f - share) / rate;
  return fmin(t, t_max);
}

KERNEL_FN float sample_free_flight(float rate, float u) {
  return rate > 1e-30f ? -log(1.0f - u) / rate : FAR_AWAY;
}

// One of `values`, picked by `weights`.
KERNEL_FN float pick_channel(float3 values, float3 weights, float u) {
  const float share = u * (weights.x + weights.y + weights.z);
  if (share < weights.x) {
    return values.x;
  }
  return share < weights.x + weights.y || weights.z == 0.0f ? values.y : values.z;
}

// Distances at even angles as seen from a light, which cancels its inverse square: Kulla and
// Fajardo 2012, "Importance Sampling Techniques for Path Tracing in Participating Media".
typedef struct {
  float nearest; // Where the ray passes the light,
  float gap;     // and how far from it.
  float start, sweep;
} Equiangular;

KERNEL_FN Equiangular equiangular_towards(float3 origin, float3 direction, float t_max,
                                          float3 light) {
  Equiangular view;
  view.nearest = dot(light - origin, direction);
  view.gap =
      fmax(length(light - origin - direction * view.nearest), 1e-3f * fabs(view.nearest) + 1e-12f);
  view.start = atan2(-view.nearest, view.gap);
  view.sweep = atan2(t_max - view.nearest, view.gap) - view.start;
  return view;
}

KERNEL_FN float equiangular_sample(Equiangular view, float t_max, float u) {
  return clamp(view.nearest + view.gap * fast_tan(view.start + u * view.sweep), 0.0f, t_max);
}

KERNEL_FN float equiangular_pdf(Equiangular view, float t) {
  return view.gap / (view.sweep * (square(view.gap) + square(t - view.nearest)));
}

KERNEL_END
