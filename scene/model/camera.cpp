#include "scene/model/camera.h"

#include "kernel/layout/film.h"
#include "scene/model/require.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

// Within these, no product of a camera's settings overflows.
constexpr float smallest_setting = 1e-6f;
constexpr float largest_setting = 1e6f;
// Far enough to frame any scene, and near enough for Embree to take its rays.
constexpr double farthest_view = 1e15;

void require_within(const util::Place &place, const char *name, float value, float least,
                    float most = largest_setting) {
  require(value >= least && value <= most, place,
          fmt::format("{} is {}, but must be from {} to {}", name, value, least, most));
}

void validate_span(const util::Place &place, const char *name, Span span) {
  require_within(place, name, span.from, -largest_setting);
  require_within(place, name, span.to, -largest_setting);
  require(span.from != span.to, place, fmt::format("{} starts and ends at {}", name, span.to));
}

void validate_fisheye(const util::Place &place, const Panorama &panorama) {
  // As in Blender, an equidistant lens may go round several times.
  require_within(place, "the fisheye's field of view, in radians,", panorama.fisheye_field_of_view,
                 smallest_setting, 32);
  require_within(place, "the fisheye's focal length", panorama.fisheye_focal_length,
                 smallest_setting);
  require_within(place, "the sensor's width", panorama.sensor_width, smallest_setting);
  require_within(place, "the sensor's height", panorama.sensor_height, smallest_setting);
  for (const float term : panorama.polynomial) {
    require_within(place, "a term of the fisheye's polynomial", term, -largest_setting);
  }
}

void validate_panorama(const util::Place &place, const Panorama &panorama) {
  if (panorama.type == PanoramaType::Equirectangular) {
    validate_span(place, "the longitude", panorama.longitude);
    validate_span(place, "the latitude", panorama.latitude);
  } else if (panorama.type == PanoramaType::CentralCylindrical) {
    validate_span(place, "the cylinder's longitude", panorama.cylinder_longitude);
    validate_span(place, "the cylinder's height", panorama.cylinder_height);
  } else {
    validate_fisheye(place, panorama);
  }
}

void validate_aperture(const util::Place &place, const Aperture &aperture) {
  require_within(place, "the aperture's radius", aperture.radius, 0);
  if (aperture.radius > 0) {
    require_within(place, "the focal distance", aperture.focus_distance, smallest_setting,
                   FAR_AWAY);
    require_within(place, "the aperture's ratio", aperture.ratio, smallest_setting);
    require_within(place, "the blades' rotation", aperture.rotation, -largest_setting);
    require_within(place, "the number of blades", static_cast<float>(aperture.blades), 0, 1000);
  }
}

void validate_stereo(const Camera &camera) {
  const Stereo &stereo = camera.stereo;
  require(stereo.eye_offset == 0 || camera.type != CameraType::Orthographic, camera.place,
          "an orthographic camera has no spherical stereo");
  require_within(camera.place, "the eye's offset", stereo.eye_offset, -largest_setting);
  require_within(camera.place, "the convergence distance", stereo.convergence_distance, 0,
                 FAR_AWAY);
  for (const float altitude : {stereo.pole_merge_from, stereo.pole_merge_to}) {
    require_within(camera.place, "an altitude of the pole merge, in radians,", altitude, 0, 1.571f);
  }
}

void validate_shutter(const Camera &camera) {
  const auto is_a_view = [](float angle) { return angle > 0 && angle < std::numbers::pi_v<float>; };
  require(camera.zoom.empty() ||
              (camera.zoom.size() == 2 && std::ranges::all_of(camera.zoom, is_a_view) &&
               camera.type == CameraType::Perspective),
          camera.place, "a zoom is two fields of view between 0 and pi, of a perspective camera");
  const std::vector<float> &curve = camera.shutter_curve;
  for (const float openness : curve) {
    require_within(camera.place, "the shutter's curve", openness, 0);
  }
  require(curve.empty() || (curve.size() >= 2 && std::ranges::max(curve) > 0), camera.place,
          "the shutter's curve needs two numbers or more, and one of them above 0");
  require_within(camera.place, "a row's share of the exposure", camera.row_exposure, 0, 1);
}

bool is_within_view(const Matrix &transform) {
  return std::ranges::all_of(transform.rows, [](const auto &row) {
    return std::ranges::all_of(row,
                               [](double number) { return std::abs(number) <= farthest_view; });
  });
}

} // namespace

void validate_motion(const std::vector<Matrix> &motion, const util::Place &place) {
  constexpr std::size_t max_for_embree = 129;
  require(motion.size() <= max_for_embree, place, "a motion has more than 129 transforms");
  require(std::ranges::all_of(motion, is_within_view), place, "a motion has a number beyond 1e15");
}

void validate(const Camera &camera, const Film &film) {
  require(std::min(camera.width, camera.height) >= 1 &&
              std::max(camera.width, camera.height) <= max_pixels_a_side,
          camera.place,
          fmt::format("the image is {}x{}, but each side must be 1 to {} pixels", camera.width,
                      camera.height, max_pixels_a_side));
  require(camera.type != CameraType::Perspective ||
              (camera.field_of_view > 0 && camera.field_of_view < std::numbers::pi_v<float>),
          camera.place,
          fmt::format("the field of view is {}, but must be between 0 and pi: it is in radians",
                      camera.field_of_view));
  require(kernel::is_finite(camera.field_of_view), camera.place, "the field of view is not finite");
  require(camera.near_clip >= 0 && camera.near_clip < camera.far_clip, camera.place,
          "the near clip must be at least 0, and less than the far clip");
  require(camera.transform.is_finite() && camera.transform.inverse(), camera.place,
          "the camera's transform cannot be inverted");
  require(is_within_view(camera.transform), camera.place,
          "the camera's transform has a number beyond 1e15");
  validate_motion(camera.motion, camera.place);
  validate_shutter(camera);
  validate_stereo(camera);
  for (const float term : camera.distortion) {
    require_within(camera.place, "a term of the distortion", term, -largest_setting);
    require(term == 0 || camera.type == CameraType::Perspective, camera.place,
            "only a perspective camera has a distortion");
  }
  require_within(camera.place, "the lens's shift", camera.shift_x, -1000, 1000);
  require_within(camera.place, "the lens's shift", camera.shift_y, -1000, 1000);
  require(std::ranges::all_of(camera.window, kernel::is_finite), camera.place,
          "the camera's window has a number that is not finite");
  for (const float scale : {camera.frame_scale_x, camera.frame_scale_y}) {
    require_within(camera.place, "the frame's scale", scale, 1e-12f, 1e12f);
  }
  require_within(camera.place, "the film's filter width", film.filter_width, 0, 1000);
  require_within(camera.place, "the mist's falloff", film.mist_falloff, 0, 100);
  require_within(camera.place, "the passes' alpha threshold", film.pass_alpha_threshold, 0, 1);
  require(film.cryptomatte_levels >= 1 && film.cryptomatte_levels <= MAX_MATTE_LEVELS, camera.place,
          fmt::format("the film's Cryptomatte levels must be 1 to {}", MAX_MATTE_LEVELS));
  require(kernel::is_finite(film.exposure) && film.exposure >= 0, camera.place,
          "the film's exposure must be finite and at least 0");
  require(kernel::is_finite(film.transparent_glass_roughness), camera.place,
          "the roughness of transparent glass is not finite");
  validate_aperture(camera.place, camera.aperture);
  if (camera.type == CameraType::Panorama) {
    validate_panorama(camera.place, camera.panorama);
  }
}

} // namespace tandem::scene
