#include "chi_square.h"

#include "support/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::test {
namespace {

using kernel::float2;
using kernel::float3;

constexpr int sample_count = 100000;
constexpr std::size_t bins_a_side = 16;
// The density is integrated on a Fibonacci lattice, which no straight edge lines up with.
constexpr int lattice_size = 317811;
constexpr int lattice_step = 196418;
constexpr double min_expected = 10;
constexpr double max_deviations = 4.5;

// Wilson and Hilferty 1931: the cube root of the statistic is close to normal.
double deviations(double statistic, double degrees_of_freedom) {
  const double variance = 2 / (9 * degrees_of_freedom);
  return (std::cbrt(statistic / degrees_of_freedom) - (1 - variance)) / std::sqrt(variance);
}

testing::AssertionResult counts_agree(const std::vector<double> &observed,
                                      const std::vector<double> &probabilities) {
  double statistic = 0;
  int bins = 0;
  double pooled_excess = 0;
  double pooled_expected = 0;
  for (std::size_t i = 0; i < observed.size(); i++) {
    const double expected = probabilities[i] * sample_count;
    if (expected < min_expected) {
      pooled_excess += observed[i] - expected;
      pooled_expected += expected;
    } else {
      statistic += std::pow(observed[i] - expected, 2) / expected;
      bins++;
    }
  }
  statistic += std::pow(pooled_excess, 2) / std::max(pooled_expected, min_expected);
  auto result = testing::AssertionResult(deviations(statistic, bins) < max_deviations);
  return result << "chi-square is " << statistic << " over " << bins << " bins";
}

std::size_t bin_of(float2 point) {
  const auto index = [](float coordinate) {
    return std::min(static_cast<std::size_t>((coordinate + 1) / 2 * bins_a_side), bins_a_side - 1);
  };
  return index(point.y) * bins_a_side + index(point.x);
}

} // namespace

testing::AssertionResult outcomes_follow(const SamplerOf<std::size_t> &sample,
                                         const std::vector<double> &probabilities) {
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  if (!(total > 0.1 && total < 1.002)) {
    return testing::AssertionFailure() << "the density adds up to " << total;
  }
  const std::size_t failure = probabilities.size();
  std::vector<double> with_failure = probabilities;
  with_failure.push_back(std::max(1 - total, 0.0));
  std::vector<double> observed(with_failure.size());
  Random random;
  for (int i = 0; i < sample_count; i++) {
    observed.at(sample(random.numbers()).value_or(failure))++;
  }
  return counts_agree(observed, with_failure);
}

testing::AssertionResult points_follow(const SamplerOf<float2> &sample,
                                       const DensityOf<float2> &density) {
  const auto coordinate = [](int index) {
    return static_cast<float>(2 * (index + 0.5) / lattice_size - 1);
  };
  std::vector<double> probabilities(bins_a_side * bins_a_side);
  for (int x = 0, y = 0; x < lattice_size; x++, y = (y + lattice_step) % lattice_size) {
    const float2 point = {coordinate(x), coordinate(y)};
    probabilities[bin_of(point)] += density(point) * 4 / lattice_size;
  }
  const auto sample_bin = [&](float3 random) -> std::optional<std::size_t> {
    const std::optional<float2> point = sample(random);
    if (point && std::abs(point->x) <= 1 && std::abs(point->y) <= 1) {
      return bin_of(*point);
    }
    return std::nullopt;
  };
  return outcomes_follow(sample_bin, probabilities);
}

// In the square, x is the azimuth, and y the root of the angle from the axis.
testing::AssertionResult directions_follow(const SamplerOf<float3> &sample,
                                           const DensityOf<float3> &density, Cap cap) {
  const kernel::Basis frame = basis_around(normalize(cap.axis));
  const auto sample_point = [&](float3 random) -> std::optional<float2> {
    const std::optional<float3> direction = sample(random);
    if (!direction || !(std::abs(length(*direction) - 1) < 1e-3f)) {
      return std::nullopt;
    }
    const float3 local = basis_to_local(frame, *direction);
    const float angle = std::atan2(std::hypot(local.x, local.y), local.z);
    return float2{std::atan2(local.y, local.x) / PI, 2 * std::sqrt(angle / cap.angle) - 1};
  };
  const auto point_density = [&](float2 point) {
    const float root = (point.y + 1) / 2;
    const float angle = cap.angle * root * root;
    const float sine = std::sin(angle);
    const float3 local = {sine * std::cos(PI * point.x), sine * std::sin(PI * point.x),
                          std::cos(angle)};
    return density(basis_to_world(frame, local)) * sine * PI * cap.angle * root;
  };
  return points_follow(sample_point, point_density);
}

} // namespace tandem::test
