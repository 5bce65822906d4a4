// Shuffled, Owen-scrambled Sobol points, after Burley 2020, "Practical Hash-based Owen Scrambling".
// A number depends only on the pixel, the sample, the dimension and the seed.
//
// No tables are needed. Read the index as a polynomial over GF(2): the digits of the first three
// dimensions are its expansions in the bases x, x + 1 and x^2 + x + 1 (Tezuka 1993).
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

KERNEL_FN ALWAYS_INLINE uint hash_uint(uint x) {
  x = (x ^ (x >> 16)) * 0x21f0aaadU;
  x = (x ^ (x >> 15)) * 0x735a2d97U;
  return x ^ (x >> 15);
}

// A random permutation in which each bit depends only on the bits below it (Laine and Karras 2011,
// with Vegdahl's constants).
KERNEL_FN ALWAYS_INLINE uint scramble_digits(uint digits, uint seed) {
  digits ^= digits * 0x3d20adeaU;
  digits += seed;
  digits *= (seed >> 16) | 1U;
  digits ^= digits * 0x05526c56U;
  return digits ^ (digits * 0x53a22864U);
}

KERNEL_FN CONSTEXPR uint digits_of_second_dimension(uint index) {
  index ^= index >> 16;
  index ^= (index & 0xff00ff00U) >> 8;
  index ^= (index & 0xf0f0f0f0U) >> 4;
  index ^= (index & 0xccccccccU) >> 2;
  return index ^ ((index & 0xaaaaaaaaU) >> 1);
}

// Divides each block of 4n bits by x^2n + x^n + 1, leaving the quotient above the remainder.
KERNEL_FN uint divide_blocks(uint bits, uint top_quarters, uint n) {
  const uint top = bits & top_quarters;
  bits ^= (top >> n) ^ (top >> (2 * n));
  const uint next = bits & (top_quarters >> n);
  return bits ^ (next >> n) ^ (next >> (2 * n));
}

KERNEL_FN uint digits_of_third_dimension(uint index) {
  index = divide_blocks(index, 0xff000000U, 8);
  index = divide_blocks(index, 0xf000f000U, 4);
  index = divide_blocks(index, 0xc0c0c0c0U, 2);
  return divide_blocks(index, 0x88888888U, 1);
}

KERNEL_FN ALWAYS_INLINE float digits_to_number(uint digits, uint seed) {
  return (float)(int)(reverse_bits(scramble_digits(digits, seed)) >> 8) * 0x1p-24f;
}

typedef struct {
  uint pixel_seed;
  uint reversed_sample;
} Sampler;

KERNEL_FN Sampler sampler_for(uint pixel, uint sample, uint seed) {
  Sampler sampler;
  sampler.pixel_seed = hash_uint(hash_uint(pixel) + seed * 0x9e3779b9U);
  sampler.reversed_sample = reverse_bits(sample);
  return sampler;
}

// Three numbers in [0, 1), stratified together; x and y best. Different sets are independent.
// Whatever the caller leaves unused costs nothing.
KERNEL_FN ALWAYS_INLINE float3 sampler_draw(Sampler sampler, uint set) {
  const uint seed = hash_uint(sampler.pixel_seed + set * 0x9e3779b9U);
  const uint index = reverse_bits(scramble_digits(sampler.reversed_sample, seed));
  return make_float3(digits_to_number(index, hash_uint(seed + 1)),
                     digits_to_number(digits_of_second_dimension(index), hash_uint(seed + 2)),
                     digits_to_number(digits_of_third_dimension(index), hash_uint(seed + 3)));
}

// Plain random numbers in [0, 1), for loops of no fixed length.
KERNEL_FN float next_random(uint *state) {
  *state += 0x9e3779b9U;
  return (float)(hash_uint(*state) >> 8) * 0x1p-24f;
}

KERNEL_END
