// Interval arithmetic (Moore 1966, "Interval Analysis"): a Range holds every value that a number
// can take. The ends are rounded as the kernel rounds, which keeps them in order.
#pragma once

#include "kernel/math/vector.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace tandem::scene {

inline constexpr float endless = std::numeric_limits<float>::infinity();

// A range is sure unless a likely one is asked for, which leaves out the rare peaks of noise.
enum class Certainty { Sure, Likely };

struct Range {
  float low;
  float high;

  Range() = default;
  Range(float value) : Range(value, value) {}
  // An end that is NaN is open.
  Range(float from, float to)
      : low(from >= -endless ? from : -endless), high(to <= endless ? to : endless) {}

  static Range unbounded() { return {-endless, endless}; }
  // In either order.
  static Range between(float a, float b) {
    return std::isunordered(a, b) ? unbounded() : Range(std::min(a, b), std::max(a, b));
  }

  [[nodiscard]] bool is_single() const { return low == high; }
  [[nodiscard]] bool is(float value) const { return low == value && high == value; }
  [[nodiscard]] bool contains(float value) const { return low <= value && value <= high; }
  [[nodiscard]] float width() const { return high - low; }
  [[nodiscard]] float middle() const { return 0.5f * low + 0.5f * high; }
  [[nodiscard]] float magnitude() const { return std::max(-low, high); }
  [[nodiscard]] Range widened(float margin) const { return {low - margin, high + margin}; }

  // For a formula whose rounding may stray past what it gives at the ends.
  [[nodiscard]] Range rounded_outwards() const {
    constexpr float error = 8 * ROUNDING_ERROR;
    return {low - error * std::abs(low), high + error * std::abs(high)};
  }

  // Under a function that only rises, or only falls.
  template <class Function> [[nodiscard]] Range through(Function function) const {
    return between(function(low), function(high));
  }

  friend Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
  friend Range lesser(Range a, Range b) {
    return {std::min(a.low, b.low), std::min(a.high, b.high)};
  }
  friend Range greater(Range a, Range b) {
    return {std::max(a.low, b.low), std::max(a.high, b.high)};
  }
  friend Range clamped(Range a, Range least, Range most) { return lesser(greater(a, least), most); }
  friend Range saturated(Range a) { return clamped(a, 0.0f, 1.0f); }

  // Under a function that only rises or only falls in each argument while the other is fixed.
  template <class Function> friend Range over_corners(Range a, Range b, Function function) {
    return hull(between(function(a.low, b.low), function(a.low, b.high)),
                between(function(a.high, b.low), function(a.high, b.high)));
  }

  friend Range operator-(Range a) { return {-a.high, -a.low}; }
  friend Range operator+(Range a, Range b) { return {a.low + b.low, a.high + b.high}; }
  friend Range operator-(Range a, Range b) { return a + -b; }

  friend Range operator*(Range a, Range b) {
    return over_corners(a, b, [](float x, float y) { return x == 0 || y == 0 ? 0 : x * y; });
  }

  // As kernel::safe_divide(), which gives zero for a divisor of zero.
  friend Range operator/(Range a, Range b) {
    if (a.is(0) || b.is(0)) {
      return 0.0f;
    }
    if (!b.contains(0)) {
      return over_corners(a, b, [](float x, float y) { return x / y; });
    }
    return a * Range(b.low < 0 ? -endless : 0, b.high > 0 ? endless : 0);
  }

  friend Range absolute(Range a) { return {std::max({a.low, -a.high, 0.0f}), a.magnitude()}; }
  friend Range squared(Range a) { return absolute(a).through(kernel::square); }
  friend Range root(Range a) { return a.through(kernel::safe_sqrt); }
  friend Range floored(Range a) { return {std::floor(a.low), std::floor(a.high)}; }

  friend Range fraction(Range a) {
    const Range whole = floored(a);
    return whole.is_single() ? saturated(a - whole) : Range(0, 1);
  }

  // From a to b, by t.
  friend Range faded(Range a, Range b, Range t) {
    const auto at = [&](float share) { return a * (1 - share) + b * share; };
    if (t.is_single()) {
      return at(t.low);
    }
    // Far beyond the ends, the two terms cancel and leave their rounding errors.
    const Range beyond = t - saturated(t);
    const Range error = beyond * (8 * ROUNDING_ERROR * (a.magnitude() + b.magnitude()));
    return hull(at(t.low), at(t.high)).rounded_outwards().widened(error.magnitude());
  }

  // The cosine of an angle in whole turns, with room for the error of kernel::unit_circle().
  friend Range cosine_of_turns(Range turns) {
    const Range angle = turns.widened(4 * ROUNDING_ERROR * turns.magnitude());
    if (!(angle.width() < 1)) {
      return Range(-1, 1).widened(2e-6f);
    }
    const Range ends =
        angle.through([](float x) { return std::cos(TWO_PI * (x - std::round(x))); });
    const auto passes = [&](float turn) {
      return std::floor(angle.high - turn) >= angle.low - turn;
    };
    return Range(passes(0.5f) ? -1 : ends.low, passes(0) ? 1 : ends.high).widened(2e-6f);
  }

  friend Range sine_of_turns(Range turns) { return cosine_of_turns(turns - 0.25f); }
};

struct Range3 {
  std::array<Range, 3> axes;

  Range3() = default;
  Range3(Range x, Range y, Range z) : axes{x, y, z} {}
  Range3(Range all) : axes{all, all, all} {}
  Range3(kernel::float3 low, kernel::float3 high)
      : Range3({low.x, high.x}, {low.y, high.y}, {low.z, high.z}) {}
  Range3(kernel::float3 point) : Range3(point, point) {}

  Range &operator[](std::size_t axis) { return axes[axis]; }
  Range operator[](std::size_t axis) const { return axes[axis]; }

  template <class Function> [[nodiscard]] Range3 each(Function function) const {
    return {function(axes[0]), function(axes[1]), function(axes[2])};
  }

  [[nodiscard]] Range max_component() const { return greater(greater(axes[0], axes[1]), axes[2]); }
  [[nodiscard]] Range min_component() const { return lesser(lesser(axes[0], axes[1]), axes[2]); }
  [[nodiscard]] Range length_squared() const {
    return squared(axes[0]) + squared(axes[1]) + squared(axes[2]);
  }
  [[nodiscard]] Range3 non_negative() const {
    return each([](Range x) { return greater(x, 0.0f); });
  }

  // As kernel::normalize_or() with a fallback of zero.
  [[nodiscard]] Range3 normalize() const {
    const Range length = root(length_squared());
    const Range3 direction =
        each([&](Range x) { return clamped(x / length, -1.0f, 1.0f).rounded_outwards(); });
    return length.low > 2e-18f ? direction : hull(direction, Range(0));
  }

  friend Range3 hull(const Range3 &a, const Range3 &b) {
    return {hull(a[0], b[0]), hull(a[1], b[1]), hull(a[2], b[2])};
  }
  friend Range3 operator-(const Range3 &a) { return {-a[0], -a[1], -a[2]}; }
  friend Range3 operator+(const Range3 &a, const Range3 &b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
  }
  friend Range3 operator-(const Range3 &a, const Range3 &b) { return a + -b; }
  friend Range3 operator*(const Range3 &a, const Range3 &b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
  }
  friend Range3 operator/(const Range3 &a, const Range3 &b) {
    return {a[0] / b[0], a[1] / b[1], a[2] / b[2]};
  }
  friend Range dot(const Range3 &a, const Range3 &b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  friend Range3 cross(const Range3 &a, const Range3 &b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  }
};

} // namespace tandem::scene
