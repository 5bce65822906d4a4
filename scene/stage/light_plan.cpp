#include "scene/stage/light_plan.h"

#include "scene/stage/appearance.h"
#include "scene/stage/cutaway.h"
#include "scene/stage/framing.h"
#include "scene/stage/own_light.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr float lumens_per_watt = 683;
// Times a good exposure. Lamps that would give more are not taken as unitless.
constexpr float max_overexposure = 10;
// Of what is seen, how much must lie behind walls for a cutaway, and how dark it must be there.
constexpr float min_share_behind_walls = 0.15f;
constexpr float max_reading_behind_walls = 0.1f;

// Unshadowed, and on a surface that faces each lamp.
float median_irradiance(const Scene &scene, const Outline &subject, const Matrix &from_stage) {
  constexpr std::size_t max_sums = 1 << 20;
  const std::size_t stride = subject.points.size() * scene.lights.size() / max_sums + 1;
  std::vector<float> sums;
  for (std::size_t i = 0; i < subject.points.size(); i += stride) {
    float &sum = sums.emplace_back();
    for (const Light &light : scene.lights) {
      const Vector3 offset = from_stage.apply(subject.points[i]) - light.transform.column(3);
      const float area = light.type == LightType::Sun ? 1 : 4 * PI * dot(offset, offset);
      sum += kernel::safe_divide(max_component(fabs(light.strength)), area);
    }
  }
  std::sort(sums.begin(), sums.end());
  return sums.empty() ? 0.0f : sums[sums.size() / 2];
}

// Files do not say which of the two they mean, and the wrong one gives black or white.
bool are_unitless(const Scene &scene, const Outline &subject, const Matrix &from_stage) {
  if (scene.setup.lamp_units != LampUnits::Automatic) {
    return scene.setup.lamp_units == LampUnits::Unitless;
  }
  const float irradiance = median_irradiance(scene, subject, from_stage);
  return irradiance > 0 && irradiance * lumens_per_watt < max_overexposure * PI * good_reading;
}

// The surroundings are black, so what the lamps leave dark cannot be told from them.
bool hides_model(const Scene &scene, const LightMeter &meter, const std::vector<float> &readings) {
  constexpr float min_reading = good_reading / 3;
  const float reading = limited_mean(readings, good_reading);
  return reading < min_reading || reading * relative_brightness(scene, meter) < min_reading / 2;
}

bool is_dark_behind_walls(const LightMeter &meter, const std::vector<float> &own_readings,
                          const Sky &sky) {
  std::vector<float> readings;
  for (std::size_t i = 0; i < meter.paths().size(); i++) {
    if (const MeteredPath &path = meter.paths()[i]; path.is_through_wall) {
      readings.push_back(std::min(own_readings[i], good_reading) + path.under_sky(sky));
    }
  }
  return static_cast<float>(readings.size()) >
             min_share_behind_walls * static_cast<float>(meter.paths().size()) &&
         limited_mean(readings, FAR_AWAY) < max_reading_behind_walls;
}

} // namespace

bool has_lamps(const Scene &scene) {
  return !std::ranges::all_of(scene.lights, kernel::is_zero, &Light::strength);
}

float camera_azimuth(const Scene &scene, const Matrix &from_stage) {
  return azimuth_of(-from_stage.inverse()->apply(scene.camera.transform.column(2)));
}

LightPlan plan_light(Scene &scene, const FaceTracer *tracer, const Outline &subject,
                     const Matrix &from_stage, bool camera_is_automatic) {
  const Setup &setup = scene.setup;
  LightPlan plan;
  if (are_unitless(scene, subject, from_stage)) {
    plan.lamps_are_unitless = setup.lamp_units == LampUnits::Automatic;
    for (Light &light : scene.lights) {
      light.strength *= lumens_per_watt;
    }
  }
  if (tracer == nullptr) {
    return plan;
  }
  const LightMeter meter(scene, *tracer, subject.size());
  const bool sees_through_walls = std::ranges::any_of(meter.paths(), &MeteredPath::is_through_wall);
  const bool may_be_dim = has_lamps(scene) && setup.environment.empty() && !setup.sun &&
                          setup.lamp_units != LampUnits::Unitless;
  const std::vector<float> own_readings =
      may_be_dim || sees_through_walls ? under_own_light(scene, meter) : std::vector<float>();
  plan.lamps_are_dim =
      may_be_dim && (camera_is_automatic ? hides_model(scene, meter, own_readings)
                                         : !meter.paths().empty() && is_dim(own_readings));
  const bool gets_environment = setup.environment.empty()
                                    ? plan.lamps_are_dim || setup.sun || !has_lamps(scene)
                                    : setup.environment != "none";
  if (!gets_environment) {
    return plan;
  }
  const Matrix to_stage = *from_stage.inverse();
  const auto in_world = [&](const Sky &sky) -> Sky {
    return [sky, to_stage](Vector3 way) { return sky(to_stage.apply(way)); };
  };
  plan.is_from_below =
      camera_is_automatic && to_stage.apply(scene.camera.transform.column(2)).z > 0.5f;
  const Sky studio = in_world(studio_sky(camera_azimuth(scene, from_stage), plan.is_from_below));
  if (setup.environment.empty() || setup.environment == "studio") {
    plan.backdrop_gain = backdrop_gain(scene, meter, studio, in_world(studio_backdrop));
  }
  plan.has_cutaway = sees_through_walls && is_dark_behind_walls(meter, own_readings, studio);
  if (plan.has_cutaway) {
    cut_away_near_walls(scene, *tracer, subject, from_stage);
  }
  return plan;
}

} // namespace tandem::scene
