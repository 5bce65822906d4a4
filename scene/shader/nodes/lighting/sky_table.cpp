// The numbers of steps, and where in a step the air is measured, are those of Cycles: at the
// horizon they shape the picture as much as the physics does.
#include "scene/shader/nodes/lighting/sky_table.h"

#include "kernel/svm/lighting/sky.h"
#include "scene/shader/nodes/lighting/sky_fit.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tandem::scene {
namespace {

using std::numbers::pi;

Atmosphere atmosphere_of(const SkySettings &settings) {
  return settings.multiple_scattering ? Atmosphere::for_multiple_scattering(settings.amounts)
                                      : Atmosphere::for_single_scattering(settings.amounts);
}

double viewer_height(const SkySettings &settings, const Atmosphere &atmosphere) {
  return std::clamp(settings.altitude, 1e-3, atmosphere.thickness - 1e-3);
}

// Atmosphere::transmittance() on a grid.
class TransmittanceTable {
public:
  // An even grid blurs the edge of the earth's shadow as Cycles' multiple scattering does. The
  // other crowds its lines near the horizon and the ground.
  TransmittanceTable(const Atmosphere &atmosphere, bool even)
      : thickness_(atmosphere.thickness), even_(even), values_(heights * cosines) {
    tbb::parallel_for(std::size_t{0}, values_.size(), [&](std::size_t i) {
      const std::size_t row = i / cosines;
      const double height = crowded(static_cast<double>(row) / (heights - 1));
      const double cosine = crowded(2.0 * static_cast<double>(i % cosines) / (cosines - 1) - 1);
      values_[i] = atmosphere.transmittance({height * thickness_, cosine});
    });
  }

  [[nodiscard]] Spectrum at(Sightline line) const {
    const double x = std::clamp(0.5 + 0.5 * spread(line.cosine), 0.0, 1 - 1e-9) * (cosines - 1);
    const double y = std::clamp(spread(line.height / thickness_), 0.0, 1 - 1e-9) * (heights - 1);
    const auto column = static_cast<std::size_t>(x);
    const auto row = static_cast<std::size_t>(y);
    const auto right = static_cast<float>(x - static_cast<double>(column));
    const auto up = static_cast<float>(y - static_cast<double>(row));
    const Spectrum *below = &values_[row * cosines + column];
    const Spectrum *above = below + cosines;
    Spectrum result{};
    for (std::size_t i = 0; i < wavelength_count; i++) {
      result[i] = kernel::interpolate(kernel::interpolate(below[0][i], below[1][i], right),
                                      kernel::interpolate(above[0][i], above[1][i], right), up);
    }
    return result;
  }

private:
  static constexpr std::size_t heights = 64;
  static constexpr std::size_t cosines = 256;

  [[nodiscard]] double crowded(double x) const { return even_ ? x : x * std::abs(x); }
  [[nodiscard]] double spread(double x) const {
    return even_ ? x : std::copysign(std::sqrt(std::abs(x)), x);
  }

  double thickness_;
  bool even_;
  std::vector<Spectrum> values_;
};

// A piece of a line of sight. It is the same at every azimuth; only the sunlight on it changes.
struct Step {
  double distance;
  double height;
  // The part of the light that falls on the piece which is scattered and reaches the viewer.
  Spectrum by_air;
  Spectrum by_aerosol;
  // The mean radiance that the ground gives the piece, for each unit of irradiance on the ground.
  Spectrum from_ground;
};

class SkyIntegrator {
public:
  explicit SkyIntegrator(const SkySettings &settings)
      : multiple_(settings.multiple_scattering), sun_elevation_(settings.sun_elevation),
        atmosphere_(atmosphere_of(settings)), height_(viewer_height(settings, atmosphere_)),
        to_space_(atmosphere_, multiple_) {}

  void fill_row(double elevation, float scale, float *row) const {
    const std::vector<Step> steps = march({height_, std::sin(elevation)});
    for (std::size_t column = 0; column < SKY_COLUMNS; column++) {
      const double turn = pi * std::pow(static_cast<double>(column) / (SKY_COLUMNS - 1), 2);
      const double cosine = std::sin(elevation) * std::sin(sun_elevation_) +
                            std::cos(elevation) * std::cos(sun_elevation_) * std::cos(turn);
      const kernel::float3 color = atmosphere_.sunlight.color(gather(steps, cosine)) * scale;
      row[3 * column] = color.x;
      row[3 * column + 1] = color.y;
      row[3 * column + 2] = color.z;
    }
  }

private:
  [[nodiscard]] Spectrum ground_light(double height) const {
    constexpr double albedo = 0.3;
    const double sine = atmosphere_.earth_radius / (atmosphere_.earth_radius + height);
    const double part_of_sphere = 0.5 * (1 - std::sqrt(1 - sine * sine));
    const Spectrum whole = to_space_.at({0, 1});
    Spectrum result = to_space_.at({height, 1});
    for (std::size_t i = 0; i < wavelength_count; i++) {
      result[i] = static_cast<float>(part_of_sphere * albedo / pi) *
                  kernel::safe_divide(whole[i], result[i]);
    }
    return result;
  }

  [[nodiscard]] std::vector<Step> march(Sightline line) const {
    std::vector<Step> steps(multiple_ ? 64 : 32);
    const double to_ground = atmosphere_.distance_to_ground(line);
    const double length = (to_ground >= 0 ? to_ground : atmosphere_.distance_to_space(line)) /
                          static_cast<double>(steps.size());
    std::array<double, wavelength_count> depth{};
    double distance = 0.5 * length;
    for (Step &step : steps) {
      step.distance = distance;
      step.height = atmosphere_.height_along(line, distance);
      step.from_ground = ground_light(step.height);
      const Mixture mixture = atmosphere_.mixture_at(step.height);
      const Spectrum extinction = atmosphere_.extinction(mixture);
      for (std::size_t i = 0; i < wavelength_count; i++) {
        // Multiple scattering integrates over the step. Single scattering dims it by all of it.
        const double own = std::max(extinction[i] * length, 1e-12);
        const double seen =
            length * std::exp(-depth[i]) * (multiple_ ? -std::expm1(-own) / own : std::exp(-own));
        step.by_air[i] = static_cast<float>(seen * mixture.air * atmosphere_.air_scattering[i]);
        step.by_aerosol[i] =
            static_cast<float>(seen * mixture.aerosol * atmosphere_.aerosol_scattering[i]);
        depth[i] += own;
      }
      distance += length;
    }
    return steps;
  }

  // A stand-in for the light that the air has scattered before, and the light off the ground.
  void add_later_bounces(const Step &step, double sun_cosine, Spectrum &sum) const {
    const auto dawn =
        static_cast<float>(1 / (1 + std::exp((fit_.dawn_middle - sun_cosine) / fit_.dawn_width)));
    const Spectrum on_ground = to_space_.at({0, sun_cosine});
    for (std::size_t i = 0; i < wavelength_count; i++) {
      const float radiance =
          dawn * daylight_[i] + step.from_ground[i] * on_ground[i] * static_cast<float>(sun_cosine);
      sum[i] += (step.by_air[i] + step.by_aerosol[i]) * radiance;
    }
  }

  // `cosine` is between the line of sight and the sun.
  [[nodiscard]] Spectrum gather(const std::vector<Step> &steps, double cosine) const {
    const auto air_phase = static_cast<float>(3 / (16 * pi) * (1 + cosine * cosine));
    const auto aerosol_phase = static_cast<float>(atmosphere_.aerosol_phase(cosine));
    const double viewer_along_sun = (atmosphere_.earth_radius + height_) * std::sin(sun_elevation_);
    Spectrum sum{};
    for (const Step &step : steps) {
      const Sightline to_sun = {step.height, (viewer_along_sun + step.distance * cosine) /
                                                 (atmosphere_.earth_radius + step.height)};
      if (multiple_) {
        add_later_bounces(step, to_sun.cosine, sum);
      } else if (atmosphere_.distance_to_ground(to_sun) >= 0) {
        continue;
      }
      const Spectrum sun = to_space_.at(to_sun);
      for (std::size_t i = 0; i < wavelength_count; i++) {
        sum[i] += sun[i] * (step.by_air[i] * air_phase + step.by_aerosol[i] * aerosol_phase);
      }
    }
    return sum;
  }

  bool multiple_;
  double sun_elevation_;
  Atmosphere atmosphere_;
  double height_;
  TransmittanceTable to_space_;
  MultipleScatteringFit fit_ = sky_fit().multiple;
  Spectrum daylight_ = atmosphere_.sunlight.sample(fit_.daylight);
};

} // namespace

std::vector<float> make_sky_table(const SkySettings &settings) {
  const SkyIntegrator integrator(settings);
  std::vector<float> table(std::size_t{3} * SKY_ROWS * SKY_COLUMNS);
  tbb::parallel_for(std::size_t{0}, std::size_t{SKY_ROWS}, [&](std::size_t row) {
    // Cycles' single scattering is worked out at the foot of each row. It has no ground: the
    // horizon's light fades away below it.
    const double offset = settings.multiple_scattering ? 0.5 : 0;
    const double height = 2 * (static_cast<double>(row) + offset) / SKY_ROWS - 1;
    const double elevation = pi / 2 * height * std::abs(height);
    const bool fades = !settings.multiple_scattering && elevation < 0;
    const double fade = fades ? std::pow(1 + 2.5 * std::sin(elevation), 3) : 1;
    if (fade > 0) {
      integrator.fill_row(fades ? 0 : elevation, static_cast<float>(fade),
                          &table[3 * row * SKY_COLUMNS]);
    }
  });
  return table;
}

kernel::float3 sun_irradiance(const SkySettings &settings, double elevation) {
  Atmosphere atmosphere = atmosphere_of(settings);
  if (!settings.multiple_scattering) {
    // Here Cycles leaves out the ozone, and keeps the sun's lower edge above the horizon.
    atmosphere.amounts.ozone = 0;
    elevation = std::max(elevation, 0.0);
  }
  return atmosphere.sunlight.color(
      atmosphere.transmittance({viewer_height(settings, atmosphere), std::sin(elevation)}));
}

} // namespace tandem::scene
