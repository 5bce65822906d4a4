// Sixteen dimensions that are stratified together: Ahmed et al. 2025, "SZ Sequences: Binary-Based
// (0, 2^q)-Sequences". Separately shuffled sets leave what depends on two of them, such as the
// light after a bounce, to chance. Here dimensions 2k and 2k + 1 are a (0, 2)-sequence in base 2,
// 4k to 4k + 3 a (0, 4)-sequence in base 4, and all a (0, 16)-sequence in base 16.
//
// Read the index as a polynomial over GF(2), GF(4) or GF(16). Its Taylor expansions about the
// elements of that field are the dimensions of Faure's sequence, and they nest as the fields do.
#pragma once

#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

#define JOINT_DIMENSIONS 16
// So many bits of a sample's number count. Each further run of samples is scrambled anew.
#define JOINT_BITS 12

// Each pair of bits is a + b w in GF(4), where w^2 = w + 1.
KERNEL_FN CONSTEXPR uint times_w(uint digits) {
  const uint high = (digits >> 1) & 0x555U;
  return high | (((digits & 0x555U) ^ high) << 1);
}

// Four bits are a + b v in GF(16), where a and b are in GF(4), and v^2 = v + w. This multiplies
// them by v times `factor`, which is in GF(4).
KERNEL_FN CONSTEXPR uint times_v(uint digit, uint factor) {
  const uint product = times_w(digit >> 2) | (((digit ^ (digit >> 2)) & 3) << 2);
  return ((factor & 1) != 0 ? product : 0) ^ ((factor & 2) != 0 ? times_w(product) : 0);
}

// The three digits of the index in base 16, expanded about v times `quad`.
KERNEL_FN CONSTEXPR uint digits_of_quad(uint index, uint quad) {
  return index ^ times_v(((index >> 4) & 15) ^ times_v(index >> 8, quad), quad);
}

// Expanded about w in base 4, whose square is w + 1 and whose fourth power is w.
KERNEL_FN CONSTEXPR uint digits_of_second_pair(uint digits) {
  digits ^= times_w(digits >> 8);
  digits ^= times_w((digits >> 4) & 15) ^ ((digits >> 4) & 15);
  return digits ^ times_w((digits & 0xcccU) >> 2);
}

KERNEL_FN CONSTEXPR uint joint_digits(uint index, uint dimension) {
  const uint of_quad = digits_of_quad(index, dimension >> 2);
  const uint of_pair = (dimension & 2) != 0 ? digits_of_second_pair(of_quad) : of_quad;
  return (dimension & 1) != 0 ? digits_of_second_dimension(of_pair) : of_pair;
}

KERNEL_FN uint joint_seed(Sampler sampler, uint group) {
  const uint run = sampler.reversed_sample << JOINT_BITS;
  return hash_uint((sampler.pixel_seed ^ hash_uint(run)) + ~group * 0x9e3779b9U);
}

KERNEL_FN uint joint_index(Sampler sampler, uint seed) {
  return reverse_bits(scramble_digits(sampler.reversed_sample, seed)) & ((1U << JOINT_BITS) - 1);
}

// Three numbers of a group, in [0, 1): those of the dimensions 2 `pair` and the next, and that of
// `third`. Different groups are independent.
KERNEL_FN float3 sampler_draw_joint(Sampler sampler, uint group, uint pair, uint third) {
  const uint seed = joint_seed(sampler, group);
  const uint index = joint_index(sampler, seed);
  const uint first = joint_digits(index, 2 * pair);
  return make_float3(
      digits_to_number(first, hash_uint(seed + 1 + 2 * pair)),
      digits_to_number(digits_of_second_dimension(first), hash_uint(seed + 2 + 2 * pair)),
      digits_to_number(joint_digits(index, third), hash_uint(seed + 1 + third)));
}

KERNEL_END
