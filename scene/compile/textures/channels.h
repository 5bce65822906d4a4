// The kinds of number that a texel's channel can be. read() makes NaNs and infinities zero.
#pragma once

#include "kernel/math/scalar.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace tandem::scene {

template <class Integer> struct UnitChannel {
  using Stored = Integer;
  static constexpr float steps = std::numeric_limits<Integer>::max();
  static float read(Stored value) { return static_cast<float>(value) / steps; }
  static Stored write(float value) { return static_cast<Stored>(std::lrint(value * steps)); }
};

struct HalfChannel {
  using Stored = std::uint16_t;
  static float read(Stored value) {
    const kernel::uint word = value;
    return (word & 0x7c00U) == 0x7c00U ? 0.0f : kernel::load_half(&word, 0);
  }
  static Stored write(float value) {
    constexpr float largest = 65504;
    const float magnitude = std::min(std::abs(value), largest);
    const kernel::uint bits =
        magnitude < 0x1p-14f ? static_cast<kernel::uint>(std::lrint(magnitude * 0x1p24f))
                             : (kernel::as_uint(magnitude) - ((127U - 15U) << 23) + 0x1000U) >> 13;
    return static_cast<Stored>(bits | (value < 0 ? 0x8000U : 0U));
  }
};

struct FloatChannel {
  using Stored = float;
  static float read(Stored value) { return kernel::is_finite(value) ? value : 0.0f; }
  static Stored write(float value) { return value; }
};

} // namespace tandem::scene
