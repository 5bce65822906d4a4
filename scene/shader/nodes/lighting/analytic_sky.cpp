// Preetham, Shirley and Smits 1999, "A Practical Analytic Model for Daylight", by its formula; and
// a fit to the look of Hosek and Wilkie 2012, "An Analytic Model for Full Spectral Sky-Dome
// Radiance".
#include "scene/shader/nodes/lighting/analytic_sky.h"

#include "kernel/svm/lighting/sky.h"
#include "scene/shader/nodes/lighting/analytic_sky_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::float3;
using std::numbers::pi;

template <std::size_t Count> std::array<double, Count> chebyshev_polynomials(double x) {
  std::array<double, Count> values = {1, x};
  for (std::size_t i = 2; i < Count; i++) {
    values[i] = 2 * x * values[i - 1] - values[i - 2];
  }
  return values;
}

template <class Left, class Right> double sum_of_products(const Left &left, const Right &right) {
  return std::inner_product(std::begin(left), std::end(left), std::begin(right), 0.0);
}

// From -1 to 1.
double haze_of(const AnalyticSky &sky) {
  return (sky.turbidity - 5.5) / 4.5;
}

// Its three channels are the luminance and the chromaticities x and y.
class PreethamSky {
public:
  explicit PreethamSky(const AnalyticSky &sky) : haze_(chebyshev_polynomials<3>(haze_of(sky))) {
    const auto &[scale, rate, offset] = preetham_zenith_luminance;
    scales_[0] = in_haze(scale) * std::tan(in_haze(rate) * sky.sun_elevation) + in_haze(offset);
    const auto sun = chebyshev_polynomials<4>(sky.sun_elevation * 2 / pi);
    for (std::size_t i = 0; i < haze_.size(); i++) {
      scales_[1] += haze_[i] * sum_of_products(preetham_zenith_chromaticity[0][i], sun);
      scales_[2] += haze_[i] * sum_of_products(preetham_zenith_chromaticity[1][i], sun);
    }
    for (std::size_t channel = 0; channel < 3; channel++) {
      scales_[channel] /= perez(channel, 1, pi / 2 - sky.sun_elevation);
    }
  }

  float3 operator()(double up, double from_sun) const {
    const auto value = [&](std::size_t channel) {
      return static_cast<float>(scales_[channel] * perez(channel, up, from_sun));
    };
    const float x = value(1);
    const float y = value(2);
    const float3 xyz = float3{x, y, 1 - x - y} * kernel::safe_divide(value(0), y);
    return {dot(xyz, float3{3.24097f, -1.53738f, -0.49861f}),
            dot(xyz, float3{-0.96924f, 1.87597f, 0.04156f}),
            dot(xyz, float3{0.05563f, -0.20398f, 1.05697f})};
  }

private:
  [[nodiscard]] double in_haze(const double (&line)[2]) const {
    return sum_of_products(line, haze_);
  }

  [[nodiscard]] double perez(std::size_t channel, double up, double from_sun) const {
    const auto &[a, b, c, d, e] = preetham_shapes[channel];
    const double cosine = std::cos(from_sun);
    return (1 + in_haze(a) * std::exp(std::min(in_haze(b) / up, 50.0))) *
           (1 + in_haze(c) * std::exp(in_haze(d) * from_sun) + in_haze(e) * cosine * cosine);
  }

  std::array<double, 3> haze_;
  std::array<double, 3> scales_{};
};

// The terms of both series are in the order of tools/fits/analytic_sky.py.
class HosekWilkieSky {
public:
  explicit HosekWilkieSky(const AnalyticSky &sky) {
    const std::vector<double> terms = setting_terms(sky);
    for (std::size_t pattern = 0; pattern < std::size(hosek_wilkie_patterns); pattern++) {
      const double strength = sum_of_products(hosek_wilkie_strengths[pattern], terms);
      for (std::size_t channel = 0; channel < 3; channel++) {
        for (std::size_t i = 0; i < term_count; i++) {
          series_[channel][i] += strength * hosek_wilkie_patterns[pattern][channel][i];
        }
      }
    }
  }

  float3 operator()(double up, double from_sun) const {
    constexpr std::array<std::size_t, 6> counts = {8, 6, 6, 4, 1, 1};
    const auto high =
        chebyshev_polynomials<6>(2 * std::log1p(up / 0.03) / std::log1p(1 / 0.03) - 1);
    const auto away = chebyshev_polynomials<8>(2 * std::sqrt(from_sun / pi) - 1);
    std::array<double, term_count> terms{};
    for (std::size_t i = 0, next = 0; i < counts.size(); i++) {
      for (std::size_t j = 0; j < counts[i]; j++) {
        terms[next++] = high[i] * away[j];
      }
    }
    const auto value = [&](std::size_t channel) {
      return static_cast<float>(std::exp(sum_of_products(series_[channel], terms)));
    };
    return {value(0), value(1), value(2)};
  }

private:
  static constexpr std::size_t term_count = std::size(hosek_wilkie_patterns[0][0]);

  static std::vector<double> setting_terms(const AnalyticSky &sky) {
    const auto sun = chebyshev_polynomials<11>(2 * std::cbrt(sky.sun_elevation * 2 / pi) - 1);
    const auto haze = chebyshev_polynomials<9>(haze_of(sky));
    const double ground = 2 * sky.ground_albedo - 1;
    std::vector<double> terms;
    for (std::size_t i = 0; i < sun.size(); i++) {
      for (std::size_t j = 0; 4 * i + 5 * j < 45; j++) {
        terms.push_back(sun[i] * haze[j]);
      }
    }
    for (std::size_t i = 0; i < 6; i++) {
      for (std::size_t j = 0; i + j < 6; j++) {
        terms.push_back(ground * sun[i] * haze[j]);
      }
    }
    terms.insert(terms.end(), {ground * ground, ground * ground * sun[1]});
    return terms;
  }

  std::array<std::array<double, term_count>, 3> series_{};
};

// Below the horizon, only the angle from the sun still changes.
template <class Sky> std::vector<float> tabulate(const Sky &sky, double sun_elevation) {
  std::vector<float> table;
  for (std::size_t row = 0; row < SKY_ROWS; row++) {
    const double height = 2 * (static_cast<double>(row) + 0.5) / SKY_ROWS - 1;
    const double elevation = pi / 2 * height * std::abs(height);
    for (std::size_t column = 0; column < SKY_COLUMNS; column++) {
      const double turn = pi * std::pow(static_cast<double>(column) / (SKY_COLUMNS - 1), 2);
      const double cosine = std::sin(elevation) * std::sin(sun_elevation) +
                            std::cos(elevation) * std::cos(sun_elevation) * std::cos(turn);
      const float3 color =
          sky(std::max(std::sin(elevation), 0.001), std::acos(std::clamp(cosine, -1.0, 1.0)));
      const float3 finite = all_finite(color) ? color : float3{};
      table.insert(table.end(), {finite.x, finite.y, finite.z});
    }
  }
  return table;
}

} // namespace

std::vector<float> make_sky_table(const AnalyticSky &sky) {
  return sky.model == AnalyticSky::Model::Preetham
             ? tabulate(PreethamSky(sky), sky.sun_elevation)
             : tabulate(HosekWilkieSky(sky), sky.sun_elevation);
}

} // namespace tandem::scene
