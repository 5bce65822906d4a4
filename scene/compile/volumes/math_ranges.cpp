// Ranges of the instructions that work on single numbers.
#include "scene/compile/volumes/range_svm.h"

namespace tandem::scene {
namespace {

using namespace kernel;

// Of a comparison.
Range truth(bool always, bool ever) {
  return {always ? 1.0f : 0.0f, ever ? 1.0f : 0.0f};
}

Range range_of_one(uint operation, Range a) {
  const auto function = [&](float x) { return math_of_one(operation, x); };
  switch (operation) {
  case MATH_ABSOLUTE:
  case MATH_COSH:
    return absolute(a).through(function);
  case MATH_FRACTION:
    return fraction(a);
  case MATH_INVERSE_SQRT:
    return a.contains(0) ? Range(0, a.high > 0 ? endless : 0) : a.through(function);
  case MATH_SINE:
    return sine_of_turns(a * (0.5f * INVERSE_PI));
  case MATH_COSINE:
    return cosine_of_turns(a * (0.5f * INVERSE_PI));
  case MATH_TANGENT:
    // Over less than a period, it ends lower than it starts only by passing a pole.
    return a.width() < 3 && function(a.low) <= function(a.high) ? a.through(function)
                                                                : Range::unbounded();
  case MATH_SIGN:
  case MATH_ROUND:
  case MATH_FLOOR:
  case MATH_CEIL:
  case MATH_TRUNCATE:
  case MATH_SQRT:
  case MATH_EXPONENT:
  case MATH_RADIANS:
  case MATH_DEGREES:
  case MATH_ARCSINE:
  case MATH_ARCCOSINE:
  case MATH_ARCTANGENT:
  case MATH_SINH:
  case MATH_TANH:
    return a.through(function);
  default:
    return Range::unbounded();
  }
}

Range power_range(Range base, Range exponent, bool keeps_negatives) {
  const auto of_magnitude = [&](Range part) {
    const Range result = over_corners(absolute(part), exponent,
                                      [](float x, float y) { return std::pow(std::abs(x), y); });
    return part.contains(0) && !exponent.is(0) ? hull(result, 0.0f) : result;
  };
  if (base.low >= 0) {
    return of_magnitude(base);
  }
  const Range negative = lesser(base, 0.0f);
  Range result = of_magnitude(negative);
  if (keeps_negatives) {
    result = exponent.contains(0) ? hull(negative, 1.0f) : negative;
  } else if (exponent.is_single()) {
    result = result * real_power(-1, exponent.low);
  } else {
    result = hull(result, -result);
  }
  return base.high >= 0 ? hull(result, of_magnitude(greater(base, 0.0f))) : result;
}

Range logarithm_range(Range a, Range base) {
  const auto natural = [](float x) { return std::log(std::max(x, 0.0f)); };
  if (a.high <= 0 || base.high <= 0) {
    return 0.0f;
  }
  const Range result = a.through(natural) / base.through(natural);
  return a.low > 0 && base.low > 0 ? result : hull(result, 0.0f);
}

Range modulo_range(Range a, Range b) {
  const auto periods = [&](double x) { return std::trunc(x / b.low); };
  if (b.is_single() && b.low != 0 && a.width() < 2 * b.magnitude() &&
      periods(a.low) == periods(a.high)) {
    return a.through([&](float x) { return std::fmod(x, b.low); });
  }
  return clamped(hull(a, 0.0f), -b.magnitude(), b.magnitude());
}

// `a`, less whole periods so that it lies from `start` to `start + period`.
Range wrapped_range(Range a, Range start, Range period) {
  const Range whole = floored((a - start) / period);
  if (whole.is_single() && !period.contains(0)) {
    return a - period * whole;
  }
  return hull(start, start + period)
      .widened(8 * ROUNDING_ERROR * (a.magnitude() + start.magnitude() + period.magnitude()));
}

Range ping_pong_range(Range a, Range b) {
  const float rounding = 8 * ROUNDING_ERROR * (a.magnitude() + b.magnitude());
  const Range any(0, b.magnitude() + rounding);
  if (!b.is_single()) {
    return any;
  }
  const Range at_middle = math_of_two(MATH_PING_PONG, a.middle(), b.low);
  return clamped(at_middle.widened(0.5f * a.width() + rounding), any.low, any.high);
}

Range range_of_two(uint operation, Range a, Range b) {
  switch (operation) {
  case MATH_ADD:
    return a + b;
  case MATH_SUBTRACT:
    return a - b;
  case MATH_DIVIDE:
    return a / b;
  case MATH_POWER:
  case MATH_GAMMA:
    return power_range(a, b, operation == MATH_GAMMA);
  case MATH_LOGARITHM:
    return logarithm_range(a, b);
  case MATH_MINIMUM:
    return lesser(a, b);
  case MATH_MAXIMUM:
    return greater(a, b);
  case MATH_LESS_THAN:
    return truth(a.high < b.low, a.low < b.high);
  case MATH_GREATER_THAN:
    return truth(a.low > b.high, a.high > b.low);
  case MATH_MODULO:
    return modulo_range(a, b);
  case MATH_FLOORED_MODULO:
    return wrapped_range(a, 0.0f, b);
  case MATH_SNAP:
    return b * floored(a / b);
  case MATH_PING_PONG:
    return ping_pong_range(a, b);
  case MATH_ARCTAN2:
    return a.contains(0) && b.low <= 0
               ? Range(-PI, PI)
               : over_corners(a, b, [](float y, float x) { return std::atan2(y, x); });
  default:
    return Range::unbounded();
  }
}

Range range_of_three(uint operation, Range a, Range b, Range c) {
  const Range apart = absolute(a - b);
  const auto depth = [&] {
    return over_corners(apart, c,
                        [](float gap, float width) { return smoothing_depth(gap, 0, width); });
  };
  switch (operation) {
  case MATH_MIX:
    return faded(a, b, c);
  case MATH_CLAMP:
    return clamped(a, b, c);
  case MATH_WRAP:
    return wrapped_range(a, c, b - c);
  case MATH_COMPARE:
    return truth(math_of_three(operation, apart.high, 0, c.low) != 0,
                 math_of_three(operation, apart.low, 0, c.high) != 0);
  case MATH_SMOOTH_MINIMUM:
    return lesser(a, b) - depth();
  case MATH_SMOOTH_MAXIMUM:
    return greater(a, b) + depth();
  default:
    return Range::unbounded();
  }
}

} // namespace

void bound(RangeSvm &svm, const SvmMath &node) {
  const uint operation = node.operation;
  const Range a = svm[node.a];
  const Range b = svm[node.b];
  const Range c = svm[node.c];
  Range result;
  if (operation < MATH_ADD) {
    result = a.is_single() ? math_of_one(operation, a.low) : range_of_one(operation, a);
  } else if (operation == MATH_MULTIPLY || operation == MATH_MULTIPLY_ADD) {
    result = svm.product(node.a, node.b) + (operation == MATH_MULTIPLY ? 0.0f : c);
  } else if (operation < MATH_MULTIPLY_ADD) {
    result = a.is_single() && b.is_single() ? math_of_two(operation, a.low, b.low)
                                            : range_of_two(operation, a, b);
  } else {
    result = range_of_three(operation, a, b, c);
  }
  svm.set_finite(node.result, result);
}

void bound(RangeSvm &svm, const SvmMapRange &node) {
  const Range width = svm[node.from_end] - svm[node.from_start];
  Range share = (svm[node.value] - svm[node.from_start]) / width;
  if (node.shape == RANGE_STEPPED) {
    const Range steps = greater(svm[node.steps], 0.0f);
    share = floored(share * (steps + 1.0f)) / steps;
  } else if (node.shape != RANGE_LINEAR) {
    share = saturated(share).through(node.shape == RANGE_SMOOTH ? smooth_step : quintic_step);
    // The polynomials' rounding is not monotonic.
    share = share.is_single() ? share : share * Range(1).widened(64 * ROUNDING_ERROR);
  }
  const Range start = svm[node.to_start];
  const Range end = svm[node.to_end];
  Range result = start + (end - start) * share;
  if (!start.is_single()) {
    result = faded(start, end, share).widened(4 * ROUNDING_ERROR * result.magnitude());
  }
  if (width.contains(0)) {
    result = width.is(0) ? svm[node.if_empty] : hull(result, svm[node.if_empty]);
  }
  svm.set_finite(node.result, node.clamps != 0
                                  ? clamped(result, lesser(start, end), greater(start, end))
                                  : result);
}

void bound(RangeSvm &svm, const SvmCurve &node) {
  const float *samples = &svm.scene.tables[node.table];
  const auto along = [&](uint first, Range share) {
    return faded(samples[first], samples[first + 1], share);
  };
  const CurvePlace from = curve_place(node.shape, node.last, svm[node.position].low);
  const CurvePlace to = curve_place(node.shape, node.last, svm[node.position].high);
  const bool is_stepped = node.shape == CURVE_STEPPED;
  const float first_end = from.first == to.first ? to.share : is_stepped ? from.share : 1;
  Range result = along(from.first, {from.share, first_end});
  if (from.first != to.first) {
    result = hull(result, along(to.first, {0, to.share}));
  }
  for (uint i = from.first + 1; i <= to.first; i++) {
    result = hull(result, samples[i]);
  }
  svm.work += (to.first - from.first) / 8;
  svm.set_finite(node.result,
                 is_stepped || result.is_single() ? result : result.rounded_outwards());
}

void bound(RangeSvm &svm, const SvmSplitWeight &node) {
  const Range weight = svm[node.weight];
  const Range factor = saturated(svm[node.factor]);
  svm.set(node.first, weight * (1.0f - factor));
  svm.set(node.second, weight * factor);
}

} // namespace tandem::scene
