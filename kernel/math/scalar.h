// Constants and functions of single numbers.
#pragma once

#include "kernel/compat.h"

KERNEL_BEGIN

#define PI 3.14159265358979f
#define TWO_PI 6.28318530717959f
#define INVERSE_PI 0.318309886183791f
// The largest relative error of one rounding.
#define ROUNDING_ERROR 0x1p-24f
#define BELOW_ONE 0x1.fffffep-1f
// Stands for an infinite distance, and is safe to double.
#define FAR_AWAY 1e38f

KERNEL_FN float square(float x) {
  return x * x;
}

KERNEL_FN float saturate(float x) {
  return fmin(fmax(x, 0.0f), 1.0f);
}

// NVIDIA's sqrt() takes three more instructions, for denormals.
KERNEL_FN float fast_sqrt(float x) {
#ifdef KERNEL_NVIDIA
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(x) : "f"(x));
  return x;
#else
  return sqrt(x);
#endif
}

KERNEL_FN float safe_sqrt(float x) {
  return fast_sqrt(fmax(x, 0.0f));
}

// On NVIDIA it is as exact as `/` at a quarter of the cost, but zero if `b` is over 2^126.
KERNEL_FN float fast_divide(float a, float b) {
#ifdef KERNEL_NVIDIA
  asm("div.approx.ftz.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));
  return a;
#else
  return a / b;
#endif
}

KERNEL_FN float safe_divide(float a, float b) {
  return b != 0.0f ? fast_divide(a, b) : 0.0f;
}

KERNEL_FN float interpolate(float a, float b, float t) {
  return a + (b - a) * t;
}

KERNEL_FN float smooth_step(float x) {
  const float t = saturate(x);
  return t * t * (3.0f - 2.0f * t);
}

// By bit pattern, because optimisers remove comparisons with NaN.
KERNEL_FN bool is_finite(float x) {
  return (as_uint(x) & 0x7f800000U) != 0x7f800000U;
}

// For a positive base.
KERNEL_FN float fast_power(float base, float exponent) {
#ifdef KERNEL_NVIDIA
  return native_powr(base, exponent);
#else
  return powr(base, exponent);
#endif
}

// The cosine and sine of an angle given in whole turns, to within 1e-6.
KERNEL_FN float2 unit_circle(float turns) {
  const float centred = turns - floor(turns + 0.5f);
#ifdef KERNEL_NVIDIA
  return make_float2(native_cos(TWO_PI * centred), native_sin(TWO_PI * centred));
#else
  // Taylor series on the half circle around angle zero; the other half is its mirror image.
  const bool mirrored = fabs(centred) > 0.25f;
  const float x = TWO_PI * (mirrored ? copysign(0.5f, centred) - centred : centred);
  const float s = x * x;
  const float sine_tail = 1.0f / 5040 - s * (1.0f / 362880 - s * (1.0f / 39916800));
  const float sine = x * (1.0f - s * (1.0f / 6 - s * (1.0f / 120 - s * sine_tail)));
  const float cosine_tail = 1.0f / 40320 - s * (1.0f / 3628800 - s * (1.0f / 479001600));
  const float cosine = 1.0f - s * (0.5f - s * (1.0f / 24 - s * (1.0f / 720 - s * cosine_tail)));
  return make_float2(mirrored ? -cosine : cosine, sine);
#endif
}

// For finite numbers, to within a few roundings. The polynomial is a minimax fit on 0 to 1,
// by tools/fits/elementary.py.
KERNEL_FN float fast_atan2(float y, float x) {
  const float t = safe_divide(fmin(fabs(x), fabs(y)), fmax(fabs(x), fabs(y)));
  const float s = t * t;
  const float low = (-0.333331527f + s * 0.199937728f) + s * s * (-0.142110549f + s * 0.106660028f);
  const float high =
      (-0.0755220997f + s * 0.0432118045f) + s * s * (-0.0163678902f + s * 0.00292068198f);
  const float in_octant = t + t * s * (low + square(s * s) * high);
  const float in_quadrant = fabs(y) > fabs(x) ? 0.5f * PI - in_octant : in_octant;
  return copysign(x < 0.0f ? PI - in_quadrant : in_quadrant, y);
}

KERNEL_FN uint reverse_bits(uint x) {
#ifdef KERNEL_NVIDIA
  asm("brev.b32 %0, %1;" : "=r"(x) : "r"(x));
  return x;
#else
  x = ((x >> 1) & 0x55555555U) | ((x & 0x55555555U) << 1);
  x = ((x >> 2) & 0x33333333U) | ((x & 0x33333333U) << 2);
  x = ((x >> 4) & 0x0f0f0f0fU) | ((x & 0x0f0f0f0fU) << 4);
  return (x >> 24) | ((x >> 8) & 0xff00U) | ((x & 0xff00U) << 8) | (x << 24);
#endif
}

KERNEL_END
