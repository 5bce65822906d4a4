// All sixteen numbers of a group at once, the same as sampler_draw_joint() gives. A CPU's vector
// instructions make them in less time than it takes for three.
#pragma once

#include "kernel/sampling/joint.h"

namespace tandem::kernel {

// Digits are linear in the index, so those of its halves add up.
struct JointDigits {
  static constexpr uint half_bits = JOINT_BITS / 2;
  std::uint16_t of_half[2][1U << half_bits][JOINT_DIMENSIONS];
};

static constexpr JointDigits joint_digit_table = [] {
  JointDigits table{};
  for (uint half = 0; half < 2; half++) {
    for (uint bits = 0; bits < 1U << JointDigits::half_bits; bits++) {
      for (uint dimension = 0; dimension < JOINT_DIMENSIONS; dimension++) {
        table.of_half[half][bits][dimension] = static_cast<std::uint16_t>(
            joint_digits(bits << (half * JointDigits::half_bits), dimension));
      }
    }
  }
  return table;
}();

KERNEL_CALL void draw_joint_group(Sampler sampler, uint group, float *__restrict numbers) {
  const uint seed = joint_seed(sampler, group);
  const uint index = joint_index(sampler, seed);
  const std::uint16_t *low = joint_digit_table.of_half[0][index % (1U << JointDigits::half_bits)];
  const std::uint16_t *high = joint_digit_table.of_half[1][index >> JointDigits::half_bits];
#pragma GCC unroll 1
  for (uint i = 0; i < JOINT_DIMENSIONS; i++) {
    numbers[i] = digits_to_number(low[i] ^ high[i], hash_uint(seed + 1 + i));
  }
}

} // namespace tandem::kernel
