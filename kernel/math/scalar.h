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

// Where the condition is random, a CPU mispredicts a branch, and GCC does not vectorise it.
KERNEL_FN float without_branch(bool condition, float if_true, float if_false) {
#ifdef __OPENCL_C_VERSION__
  return condition ? if_true : if_false;
#else
  const uint mask = 0U - (uint)condition;
  return as_float((as_uint(if_true) & mask) | (as_uint(if_false) & ~mask));
#endif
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

// As unit_circle(), for at most an eighth of a turn either way. These are Taylor series.
KERNEL_FN float2 near_unit_circle(float turns) {
  const float x = TWO_PI * turns;
#ifdef KERNEL_NVIDIA
  return make_float2(native_cos(x), native_sin(x));
#else
  const float s = x * x;
  const float cosine =
      (1.0f - 0.5f * s) + s * s * (1.0f / 24 - s * (1.0f / 720 - s * (1.0f / 40320)));
  const float sine = (1.0f - s * (1.0f / 6)) + s * s * (1.0f / 120 - s * (1.0f / 5040));
  return make_float2(cosine, x * sine);
#endif
}

// The cosine and sine of an angle given in whole turns, to within 1e-6.
KERNEL_FN float2 unit_circle(float turns) {
  const float centred = turns - floor(turns + 0.5f);
#ifdef KERNEL_NVIDIA
  return make_float2(native_cos(TWO_PI * centred), native_sin(TWO_PI * centred));
#else
  const float quarters = floor(4.0f * centred + 0.5f);
  const float2 rest = near_unit_circle(centred - 0.25f * quarters);
  const float cosine = 1.0f - fabs(quarters);
  const float sine = quarters * (1.0f + cosine);
  return make_float2(cosine * rest.x - sine * rest.y, sine * rest.x + cosine * rest.y);
#endif
}

// These err by about as much as the angle's own rounding. OpenCL's take much code to be exact for
// huge angles, and Mesa 26.2 on Debian cannot link them.
#if defined(__OPENCL_C_VERSION__) && !defined(KERNEL_NVIDIA)

KERNEL_FN float fast_sin(float angle) {
  return unit_circle(angle * (0.5f * INVERSE_PI)).y;
}

KERNEL_FN float fast_cos(float angle) {
  return unit_circle(angle * (0.5f * INVERSE_PI)).x;
}

KERNEL_FN float fast_tan(float angle) {
  const float2 point = unit_circle(angle * (0.5f * INVERSE_PI));
  return point.y / (point.x != 0.0f ? point.x : -ROUNDING_ERROR);
}

#else

#define fast_sin(angle) sin(angle)
#define fast_cos(angle) cos(angle)
#define fast_tan(angle) tan(angle)

#endif

// For finite numbers, to within a few roundings. The polynomial is a minimax fit on 0 to 1,
// by tools/fits/elementary.py.
KERNEL_FN float fast_atan2(float y, float x) {
  const float t = safe_divide(fmin(fabs(x), fabs(y)), fmax(fabs(x), fabs(y)));
  const float s = t * t;
  const float low = (-0.333331527f + s * 0.199937728f) + s * s * (-0.142110549f + s * 0.106660028f);
  const float high =
      (-0.0755220997f + s * 0.0432118045f) + s * s * (-0.0163678902f + s * 0.00292068198f);
  const float in_octant = t + t * s * (low + square(s * s) * high);
  const float in_quadrant = without_branch(fabs(y) > fabs(x), 0.5f * PI - in_octant, in_octant);
  return copysign(without_branch(x < 0.0f, PI - in_quadrant, in_quadrant), y);
}

KERNEL_FN ALWAYS_INLINE uint reverse_bits(uint x) {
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
