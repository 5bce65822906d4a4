#include "kernel/math/color.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tandem::kernel {
namespace {

TEST(FastMath, ArctangentIsRightAllRoundAndAtAnyScale) {
  for (int step = -5000; step <= 5000; step++) {
    for (const double radius : {1e-30, 1.0, 1e30}) {
      const auto x = static_cast<float>(radius * std::cos(step * 0.000628));
      const auto y = static_cast<float>(radius * std::sin(step * 0.000628));
      const double expected = std::atan2(double{y}, double{x});
      ASSERT_NEAR(fast_atan2(y, x), expected, 3e-7 * std::abs(expected)) << x << " " << y;
    }
  }
  EXPECT_EQ(fast_atan2(0, 0), 0);
  EXPECT_EQ(fast_atan2(0, -1), PI);
  EXPECT_EQ(fast_atan2(-1, 0), -PI / 2);
}

TEST(FastMath, SrgbIsDecodedRightAlsoAboveWhite) {
  for (int step = 41; step < 3000; step++) {
    const float encoded = static_cast<float>(step) / 1000;
    ASSERT_NEAR(srgb_to_linear(encoded) / std::pow((encoded + 0.055) / 1.055, 2.4), 1, 1e-6)
        << step;
  }
}

} // namespace
} // namespace tandem::kernel
