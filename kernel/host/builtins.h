// The OpenCL C types and built-in functions that kernel code uses, for C++.
#pragma once

#include <cstdint>

#define KERNEL_BUILTIN [[maybe_unused, gnu::always_inline]] static inline

namespace tandem::kernel {

using uint = std::uint32_t;

struct float2 {
  float x, y;
};
struct float3 {
  float x, y, z;
};
struct alignas(16) float4 {
  float x, y, z, w;
};
struct alignas(16) uint4 {
  uint x, y, z, w;
};

// clang-format off
KERNEL_BUILTIN float2 make_float2(float x, float y) { return {x, y}; }
KERNEL_BUILTIN float3 make_float3(float x, float y, float z) { return {x, y, z}; }
KERNEL_BUILTIN float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
KERNEL_BUILTIN uint4 make_uint4(uint x, uint y, uint z, uint w) { return {x, y, z, w}; }

KERNEL_BUILTIN uint as_uint(float value) { return __builtin_bit_cast(uint, value); }
KERNEL_BUILTIN float as_float(uint value) { return __builtin_bit_cast(float, value); }

KERNEL_BUILTIN float fmin(float a, float b) { return a < b ? a : b; }
KERNEL_BUILTIN float fmax(float a, float b) { return a > b ? a : b; }
KERNEL_BUILTIN int min(int a, int b) { return a < b ? a : b; }
KERNEL_BUILTIN int max(int a, int b) { return a > b ? a : b; }
KERNEL_BUILTIN uint min(uint a, uint b) { return a < b ? a : b; }
KERNEL_BUILTIN uint max(uint a, uint b) { return a > b ? a : b; }
KERNEL_BUILTIN float clamp(float x, float low, float high) { return fmin(fmax(x, low), high); }
KERNEL_BUILTIN int clamp(int x, int low, int high) { return min(max(x, low), high); }
KERNEL_BUILTIN float fabs(float x) { return __builtin_fabsf(x); }
KERNEL_BUILTIN float floor(float x) { return __builtin_floorf(x); }
KERNEL_BUILTIN float copysign(float x, float sign) { return __builtin_copysignf(x, sign); }
KERNEL_BUILTIN float sqrt(float x) { return __builtin_sqrtf(x); }
KERNEL_BUILTIN float rsqrt(float x) { return 1.0f / sqrt(x); }
KERNEL_BUILTIN float sin(float x) { return __builtin_sinf(x); }
KERNEL_BUILTIN float cos(float x) { return __builtin_cosf(x); }
KERNEL_BUILTIN float atan2(float y, float x) { return __builtin_atan2f(y, x); }
KERNEL_BUILTIN float powr(float x, float y) { return __builtin_powf(x, y); }
KERNEL_BUILTIN float ceil(float x) { return __builtin_ceilf(x); }
KERNEL_BUILTIN float trunc(float x) { return __builtin_truncf(x); }
KERNEL_BUILTIN float tan(float x) { return __builtin_tanf(x); }
KERNEL_BUILTIN float asin(float x) { return __builtin_asinf(x); }
KERNEL_BUILTIN float acos(float x) { return __builtin_acosf(x); }
KERNEL_BUILTIN float atan(float x) { return __builtin_atanf(x); }
KERNEL_BUILTIN float sinh(float x) { return __builtin_sinhf(x); }
KERNEL_BUILTIN float cosh(float x) { return __builtin_coshf(x); }
KERNEL_BUILTIN float tanh(float x) { return __builtin_tanhf(x); }
KERNEL_BUILTIN float exp(float x) { return __builtin_expf(x); }
KERNEL_BUILTIN float exp2(float x) { return __builtin_exp2f(x); }
KERNEL_BUILTIN float log(float x) { return __builtin_logf(x); }
KERNEL_BUILTIN float log2(float x) { return __builtin_log2f(x); }
KERNEL_BUILTIN float erfc(float x) { return __builtin_erfcf(x); }
KERNEL_BUILTIN float cbrt(float x) { return __builtin_cbrtf(x); }
KERNEL_BUILTIN float fmod(float x, float y) { return __builtin_fmodf(x, y); }
KERNEL_BUILTIN float pow(float x, float y) { return __builtin_powf(x, y); }
KERNEL_BUILTIN int as_int(uint value) { return static_cast<int>(value); }
KERNEL_BUILTIN uint rotate(uint x, uint bits) { return (x << (bits & 31U)) | (x >> (-bits & 31U)); }
#ifdef __FMA__
KERNEL_BUILTIN float mad(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
#else
KERNEL_BUILTIN float mad(float a, float b, float c) { return a * b + c; }
#endif

#define KERNEL_VECTOR_OPERATOR(op) \
  KERNEL_BUILTIN float3 operator op(float3 a, float3 b) { \
    return {a.x op b.x, a.y op b.y, a.z op b.z}; \
  } \
  KERNEL_BUILTIN float3 operator op(float3 a, float b) { return a op float3{b, b, b}; } \
  KERNEL_BUILTIN float3 operator op(float a, float3 b) { return float3{a, a, a} op b; } \
  KERNEL_BUILTIN float4 operator op(float4 a, float4 b) { \
    return {a.x op b.x, a.y op b.y, a.z op b.z, a.w op b.w}; \
  } \
  KERNEL_BUILTIN float4 operator op(float4 a, float b) { return a op float4{b, b, b, b}; } \
  KERNEL_BUILTIN void operator op##=(float3 &a, float3 b) { a = a op b; } \
  KERNEL_BUILTIN void operator op##=(float3 &a, float b) { a = a op b; } \
  KERNEL_BUILTIN void operator op##=(float4 &a, float4 b) { a = a op b; }
KERNEL_VECTOR_OPERATOR(+)
KERNEL_VECTOR_OPERATOR(-)
KERNEL_VECTOR_OPERATOR(*)
KERNEL_VECTOR_OPERATOR(/)
#undef KERNEL_VECTOR_OPERATOR

KERNEL_BUILTIN float3 operator-(float3 a) { return {-a.x, -a.y, -a.z}; }
KERNEL_BUILTIN float3 fabs(float3 a) { return {fabs(a.x), fabs(a.y), fabs(a.z)}; }
KERNEL_BUILTIN float3 floor(float3 a) { return {floor(a.x), floor(a.y), floor(a.z)}; }
KERNEL_BUILTIN float3 sqrt(float3 a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }
KERNEL_BUILTIN float3 exp(float3 a) { return {exp(a.x), exp(a.y), exp(a.z)}; }
KERNEL_BUILTIN float4 floor(float4 a) { return {floor(a.x), floor(a.y), floor(a.z), floor(a.w)}; }
KERNEL_BUILTIN float4 fabs(float4 a) { return {fabs(a.x), fabs(a.y), fabs(a.z), fabs(a.w)}; }
KERNEL_BUILTIN float dot(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
KERNEL_BUILTIN float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
// clang-format on

KERNEL_BUILTIN float3 fmin(float3 a, float3 b) {
  return {fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

KERNEL_BUILTIN float3 fmax(float3 a, float3 b) {
  return {fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

KERNEL_BUILTIN float3 cross(float3 a, float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Element `index` of an array of finite IEEE half-precision numbers.
KERNEL_BUILTIN float load_half(const uint *words, uint index) {
  const uint bits = (words[index / 2] >> (16 * (index % 2))) & 0xffffU;
  const uint magnitude = bits & 0x7fffU;
  const bool subnormal = magnitude < 0x400U;
  const float value = subnormal ? static_cast<float>(magnitude) * 0x1p-24f
                                : as_float((magnitude << 13) + ((127U - 15U) << 23));
  return bits == magnitude ? value : -value;
}

} // namespace tandem::kernel
