#include "scene/compile/film/pixel_filter.h"

#include "kernel/layout/camera.h"

#include <array>
#include <cmath>
#include <numbers>

namespace tandem::scene {
namespace {

// The share of the filter's weight between its centre and x, which runs from -1/2 to 1/2.
double weight_up_to(Filter filter, double x) {
  if (filter == Filter::Gaussian) {
    constexpr double deviations = 12; // From end to end.
    return std::erf(x * deviations / std::numbers::sqrt2) / 2;
  }
  if (filter == Filter::BlackmanHarris) {
    // Harris 1978, "On the Use of Windows for Harmonic Analysis": the four-term window.
    constexpr std::array terms = {0.35875, 0.48829, 0.14128, 0.01168};
    double weight = x;
    for (std::size_t i = 1; i < terms.size(); i++) {
      const double frequency = 2 * std::numbers::pi * static_cast<double>(i);
      weight += terms[i] / terms[0] * std::sin(frequency * x) / frequency;
    }
    return weight;
  }
  return x;
}

} // namespace

float filter_extent(const Film &film) {
  const float widths = film.filter == Filter::Gaussian ? 3 : film.filter == Filter::Box ? 1 : 2;
  return widths * film.filter_width;
}

std::vector<float> filter_quantiles(Filter filter) {
  std::vector<float> quantiles(FILTER_STEPS + 1);
  for (std::size_t i = 0; i < quantiles.size(); i++) {
    const double weight = static_cast<double>(i) / FILTER_STEPS - 0.5;
    double x = 0;
    for (int halving = 2; halving < 24; halving++) {
      x += std::ldexp(weight_up_to(filter, x) < weight ? 1.0 : -1.0, -halving);
    }
    quantiles[i] = static_cast<float>(x + 0.5);
  }
  return quantiles;
}

} // namespace tandem::scene
