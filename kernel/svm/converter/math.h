// Functions of up to three numbers. Vectors take one instruction for each component, so a
// component that is constant, repeated or unused costs nothing.
#pragma once

#include "kernel/svm/operand.h"

KERNEL_BEGIN

// By how many operands they read.
enum {
  MATH_ABSOLUTE,
  MATH_SIGN,
  MATH_ROUND,
  MATH_FLOOR,
  MATH_CEIL,
  MATH_TRUNCATE,
  MATH_FRACTION,
  MATH_SQRT,
  MATH_INVERSE_SQRT,
  MATH_EXPONENT,
  MATH_RADIANS,
  MATH_DEGREES,
  MATH_SINE,
  MATH_COSINE,
  MATH_TANGENT,
  MATH_ARCSINE,
  MATH_ARCCOSINE,
  MATH_ARCTANGENT,
  MATH_SINH,
  MATH_COSH,
  MATH_TANH,

  MATH_ADD,
  MATH_SUBTRACT,
  MATH_MULTIPLY,
  MATH_DIVIDE,
  MATH_POWER,
  MATH_GAMMA, // A power that leaves negative numbers alone.
  MATH_LOGARITHM,
  MATH_MINIMUM,
  MATH_MAXIMUM,
  MATH_LESS_THAN,
  MATH_GREATER_THAN,
  MATH_MODULO,
  MATH_FLOORED_MODULO,
  MATH_SNAP,
  MATH_PING_PONG,
  MATH_ARCTAN2,

  MATH_MULTIPLY_ADD,
  MATH_MIX,   // From a to b, by c.
  MATH_CLAMP, // a, to at least b and then at most c.
  MATH_WRAP,  // a, into the range from c to b.
  MATH_COMPARE,
  MATH_SMOOTH_MINIMUM,
  MATH_SMOOTH_MAXIMUM
};

typedef struct {
  uint operation;
  SvmFloat a, b, c;
  SvmFloat result;
} SvmMath;

// An overflow stays huge, so that it still compares and clamps as it should. NaN becomes zero.
KERNEL_FN float nearest_finite(float x) {
  const bool is_nan = (as_uint(x) & 0x7fffffffU) > 0x7f800000U;
  return is_nan ? 0.0f : clamp(x, -FAR_AWAY, FAR_AWAY);
}

KERNEL_FN void svm_set_finite(Svm svm, SvmVector output, float3 value) {
  svm_set_float(svm, output.x, nearest_finite(value.x));
  svm_set_float(svm, output.y, nearest_finite(value.y));
  svm_set_float(svm, output.z, nearest_finite(value.z));
}

// Exact at both ends, which interpolate() is not.
KERNEL_FN float cross_fade(float a, float b, float t) {
  return a * (1.0f - t) + b * t;
}

// For t from 0 to 1. Perlin 2002, "Improving Noise".
KERNEL_FN float quintic_step(float t) {
  return t * t * t * (10.0f + t * (6.0f * t - 15.0f));
}

// Zero where there is no real answer.
KERNEL_FN float real_power(float base, float exponent) {
  if (exponent == 0.0f) {
    return 1.0f;
  }
  if (base == 0.0f || (base < 0.0f && exponent != floor(exponent))) {
    return 0.0f;
  }
  const float magnitude = powr(fabs(base), exponent);
  const bool is_odd = exponent != 2.0f * floor(0.5f * exponent);
  return base < 0.0f && is_odd ? -magnitude : magnitude;
}

// How far a cubic smooth minimum lies below the true one.
KERNEL_FN float smoothing_depth(float a, float b, float width) {
  const float overlap = safe_divide(fmax(width - fabs(a - b), 0.0f), width);
  return overlap * overlap * overlap * width * (1.0f / 6.0f);
}

KERNEL_FN float math_of_one(uint operation, float a) {
  switch (operation) {
  case MATH_ABSOLUTE:
    return fabs(a);
  case MATH_SIGN:
    return a == 0.0f ? 0.0f : copysign(1.0f, a);
  case MATH_ROUND:
    return floor(a + 0.5f);
  case MATH_FLOOR:
    return floor(a);
  case MATH_CEIL:
    return ceil(a);
  case MATH_TRUNCATE:
    return trunc(a);
  case MATH_FRACTION:
    return a - floor(a);
  case MATH_SQRT:
    return safe_sqrt(a);
  case MATH_INVERSE_SQRT:
    return a > 0.0f ? rsqrt(a) : 0.0f;
  case MATH_EXPONENT:
    return exp(a);
  case MATH_RADIANS:
    return a * (PI / 180.0f);
  case MATH_DEGREES:
    return a * (180.0f / PI);
  case MATH_SINE:
    return fast_sin(a);
  case MATH_COSINE:
    return fast_cos(a);
  case MATH_TANGENT:
    return fast_tan(a);
  case MATH_ARCSINE:
    return asin(clamp(a, -1.0f, 1.0f));
  case MATH_ARCCOSINE:
    return acos(clamp(a, -1.0f, 1.0f));
  case MATH_ARCTANGENT:
    return atan(a);
  case MATH_SINH:
    return sinh(a);
  case MATH_COSH:
    return cosh(a);
  default:
    return tanh(a);
  }
}

KERNEL_FN float math_of_two(uint operation, float a, float b) {
  switch (operation) {
  case MATH_ADD:
    return a + b;
  case MATH_SUBTRACT:
    return a - b;
  case MATH_MULTIPLY:
    return a * b;
  case MATH_DIVIDE:
    return safe_divide(a, b);
  case MATH_POWER:
  case MATH_GAMMA:
    return operation == MATH_GAMMA && a < 0.0f && b != 0.0f ? a : real_power(a, b);
  case MATH_LOGARITHM:
    return a > 0.0f && b > 0.0f ? safe_divide(log(a), log(b)) : 0.0f;
  case MATH_MINIMUM:
    return fmin(a, b);
  case MATH_MAXIMUM:
    return fmax(a, b);
  case MATH_LESS_THAN:
    return a < b ? 1.0f : 0.0f;
  case MATH_GREATER_THAN:
    return a > b ? 1.0f : 0.0f;
  case MATH_MODULO:
    return b != 0.0f ? fmod(a, b) : 0.0f;
  case MATH_FLOORED_MODULO:
    return b != 0.0f ? a - b * floor(a / b) : 0.0f;
  case MATH_SNAP:
    return b * floor(safe_divide(a, b));
  case MATH_PING_PONG:
    return b != 0.0f ? fabs(a - 2.0f * b * floor(0.5f * a / b + 0.5f)) : 0.0f;
  default:
    // The sign of a zero, which the compiler's identities do not keep, must not matter.
    return a == 0.0f ? (b < 0.0f ? PI : 0.0f) : atan2(a, b);
  }
}

KERNEL_FN float math_of_three(uint operation, float a, float b, float c) {
  switch (operation) {
  case MATH_MULTIPLY_ADD:
    return a * b + c;
  case MATH_MIX:
    return cross_fade(a, b, c);
  case MATH_CLAMP:
    return fmin(fmax(a, b), c);
  case MATH_WRAP:
    return b != c ? a - (b - c) * floor((a - c) / (b - c)) : c;
  case MATH_COMPARE:
    return fabs(a - b) <= fmax(c, 2.0f * ROUNDING_ERROR) ? 1.0f : 0.0f;
  case MATH_SMOOTH_MINIMUM:
    return fmin(a, b) - smoothing_depth(a, b, c);
  default:
    return fmax(a, b) + smoothing_depth(a, b, c);
  }
}

KERNEL_FN void svm_math(Svm svm, GLOBAL const SvmMath *node) {
  const uint operation = node->operation;
  const float a = svm_float(svm, node->a);
  const float b = svm_float(svm, node->b);
  float result;
  if (operation < MATH_ADD) {
    result = math_of_one(operation, a);
  } else if (operation < MATH_MULTIPLY_ADD) {
    result = math_of_two(operation, a, b);
  } else {
    result = math_of_three(operation, a, b, svm_float(svm, node->c));
  }
  svm_set_float(svm, node->result, nearest_finite(result));
}

KERNEL_END
