// Seeded numbers that are the same with every standard library, and owe nothing to the kernel's.
#pragma once

#include "kernel/math/vector.h"

#include <random>

namespace tandem::test {

class Random {
public:
  float number() { return static_cast<float>(engine_() >> 8) * 0x1p-24f; }
  kernel::float3 numbers() { return {number(), number(), number()}; }
  // In the cube from -1 to 1.
  kernel::float3 point() { return numbers() * 2.0f - 1.0f; }
  kernel::float3 direction() { return normalize(point()); }

private:
  std::mt19937 engine_{1};
};

} // namespace tandem::test
