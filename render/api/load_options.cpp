#include "render/api/model.h"
#include "scene/import/far_models.h"

#include <fmt/format.h>
#include <tandem/error.h>

#include <algorithm>

namespace tandem {
namespace {

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

template <class Number>
void check_range(const char *name, const std::optional<Number> &value, double least, double most) {
  if (value && !(*value >= least && *value <= most)) {
    throw UsageError(fmt::format("{} is {}, but must be {} to {}", name, *value, least, most));
  }
}

void check_vector(const char *name, const std::optional<LoadOptions::Vector> &vector) {
  for (const float number : vector.value_or(LoadOptions::Vector{})) {
    check_range(name, std::optional(number), -1e12, 1e12);
  }
}

void override_vector(const std::optional<LoadOptions::Vector> &given,
                     std::optional<scene::Vector3> &kept, scene::Point origin = {}) {
  if (given) {
    kept = scene::rounded({(*given)[0], (*given)[1], (*given)[2]}, origin);
  }
}

void override_text(const std::string &given, std::string &kept) {
  kept = given.empty() ? kept : given;
}

void apply_camera_options(const LoadOptions &options, scene::Setup &setup) {
  if (!options.camera.empty()) {
    setup.look_from = setup.look_at = std::nullopt;
    setup.field_of_view = std::nullopt;
  }
  override_text(options.camera, setup.camera);
  override_vector(options.look_from, setup.look_from, setup.origin);
  override_vector(options.look_at, setup.look_at, setup.origin);
  override_vector(options.up, setup.up);
  if (options.field_of_view) {
    setup.field_of_view = *options.field_of_view * radians_per_degree;
  }
}

void apply_light_options(const LoadOptions &options, scene::Setup &setup) {
  override_text(options.environment, setup.environment);
  setup.environment_strength = options.environment_strength.value_or(setup.environment_strength);
  if (options.environment_rotation) {
    setup.environment_rotation = *options.environment_rotation * radians_per_degree;
  }
  setup.sun = setup.sun || options.sun || options.sun_angles || options.sun_strength;
  if (options.sun_angles) {
    setup.sun_azimuth = (*options.sun_angles)[0] * radians_per_degree;
    setup.sun_elevation = (*options.sun_angles)[1] * radians_per_degree;
  }
  setup.sun_strength = options.sun_strength.value_or(setup.sun_strength);
  if (options.lamp_units) {
    setup.lamp_units = static_cast<scene::LampUnits>(*options.lamp_units);
  }
  setup.ground = setup.ground || options.ground || options.shadow_catcher;
  setup.ground_catches_shadows = setup.ground_catches_shadows || options.shadow_catcher;
}

} // namespace

void LoadOptions::check() const {
  if (size && (std::min((*size)[0], (*size)[1]) < 1 ||
               std::max((*size)[0], (*size)[1]) > scene::max_pixels_a_side)) {
    throw UsageError(fmt::format("the size is {}x{}, but each side must be 1 to {} pixels",
                                 (*size)[0], (*size)[1], scene::max_pixels_a_side));
  }
  check_range("the number of samples", samples, 1, scene::max_samples);
  check_range("the number of bounces", bounces, 0, MAX_BOUNCE_LIMIT);
  check_range("the frame", frame, -1e9, 1e9);
  check_range("the frame rate", frames_per_second, 0.001, 1e6);
  check_range("the shutter's time", shutter, 0, 100);
  check_range("the number of frames in a turn", turntable_frames, 1, 1e9);
  check_range("the field of view", field_of_view, 0.01, 179);
  check_range("the environment's strength", environment_strength, 0, 1e9);
  check_range("the environment's rotation", environment_rotation, -1e6, 1e6);
  check_range("the sun's strength", sun_strength, 0, 1e9);
  if (sun_angles) {
    check_range("the sun's azimuth", std::optional((*sun_angles)[0]), -1e6, 1e6);
    check_range("the sun's elevation", std::optional((*sun_angles)[1]), -90, 90);
  }
  check_vector("a coordinate of the point to look from", look_from);
  check_vector("a coordinate of the point to look at", look_at);
  check_vector("a coordinate of the way up", up);
  if (up == Vector{0, 0, 0}) {
    throw UsageError("the way up is 0,0,0, which is no direction");
  }
  if (look_from && look_from == look_at) {
    throw UsageError("the camera cannot look at the very point it looks from");
  }
}

void apply_options(const LoadOptions &options, scene::Scene &scene) {
  scene::Setup &setup = scene.setup;
  override_text(options.animation, setup.animation);
  setup.frame = options.frame ? options.frame : setup.frame;
  setup.frames_per_second = options.frames_per_second.value_or(setup.frames_per_second);
  setup.shutter = options.shutter.value_or(setup.shutter);
  setup.turntable_frames = options.turntable_frames.value_or(setup.turntable_frames);
  apply_camera_options(options, setup);
  apply_light_options(options, setup);

  scene.film.transparent_background = scene.film.transparent_background || options.transparent;
  if (options.size) {
    scene.camera.width = (*options.size)[0];
    scene.camera.height = (*options.size)[1];
    setup.size_is_chosen = true;
  }
  scene::Integrator &integrator = scene.integrator;
  integrator.samples = options.samples.value_or(integrator.samples);
  integrator.seed = options.seed.value_or(integrator.seed);
  for (int *limit :
       {&integrator.max_bounces, &integrator.max_diffuse_bounces, &integrator.max_glossy_bounces,
        &integrator.max_transmission_bounces, &integrator.max_volume_bounces}) {
    *limit = options.bounces.value_or(*limit);
  }
}

} // namespace tandem
