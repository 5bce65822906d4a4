// The index follows Cauchy's equation, n = A + B / wavelength^2, as in OpenPBR.
#include "scene/shader/nodes/closure/dispersion.h"

#include "kernel/svm/lobes/principled.h"
#include "scene/shader/nodes/observer.h"

#include <cmath>

namespace tandem::scene {
namespace {

// In nanometres: the visible range, and the Fraunhofer lines that define the Abbe number.
constexpr double shortest_seen = 380, longest_seen = 780;
constexpr double line_f = 486.13, line_d = 587.56, line_c = 656.27;

double index_offset(double wavelength) {
  const auto term = [](double length) { return 1 / (length * length); };
  return (term(wavelength) - term(line_d)) / (term(line_f) - term(line_c));
}

// Of white light, which is taken to follow Planck's law at the temperature of D65.
kernel::float3 color_in_daylight(double wavelength) {
  constexpr double second_constant = 1.4388e7, kelvins = 6504;
  const double power =
      std::pow(line_d / wavelength, 5) / std::expm1(second_constant / (wavelength * kelvins));
  return observer_response(static_cast<float>(wavelength)) * static_cast<float>(power);
}

// Each step covers an equal share of the colours' summed magnitudes.
std::vector<float> make_spectrum() {
  constexpr std::size_t count = 1 << 14;
  const auto wavelength_at = [](std::size_t i) {
    return std::lerp(shortest_seen, longest_seen, static_cast<double>(i) / count);
  };
  std::vector<double> below(count);
  kernel::float3 white{};
  for (std::size_t i = 0; i < count; i++) {
    const kernel::float3 color = color_in_daylight(wavelength_at(i));
    white += color;
    below[i] = (i > 0 ? below[i - 1] : 0) + average(fabs(color));
  }
  std::vector<float> table;
  for (std::size_t step = 0, i = 0; step < SPECTRUM_STEPS; step++) {
    const double end = below.back() * (static_cast<double>(step + 1) / SPECTRUM_STEPS);
    kernel::float3 color{};
    double offsets = 0;
    double weights = 0;
    for (; i < count && below[i] <= end; i++) {
      const kernel::float3 part = color_in_daylight(wavelength_at(i));
      color += part / white * SPECTRUM_STEPS;
      offsets += index_offset(wavelength_at(i)) * average(fabs(part));
      weights += average(fabs(part));
    }
    table.insert(table.end(), {color.x, color.y, color.z, static_cast<float>(offsets / weights)});
  }
  return table;
}

} // namespace

const std::vector<float> &dispersion_spectrum() {
  static const std::vector<float> table = make_spectrum();
  return table;
}

} // namespace tandem::scene
