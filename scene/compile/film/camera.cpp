#include "scene/compile/film/camera.h"

#include "scene/compile/film/pixel_filter.h"
#include "scene/compile/geometry/objects.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace tandem::scene {
namespace {

using kernel::KernelCamera;
using kernel::KernelOptics;
using kernel::uint;

KernelOptics centred(uint view, float width, float height) {
  return {.view = view, .film_width = width, .film_height = height};
}

KernelOptics spanning(uint view, Span across, Span up) {
  KernelOptics optics = centred(view, across.to - across.from, up.to - up.from);
  optics.film_x = (across.from + across.to) / 2;
  optics.film_y = (up.from + up.to) / 2;
  return optics;
}

KernelOptics fisheye_optics(const Panorama &panorama) {
  const float field = panorama.fisheye_field_of_view;
  KernelOptics optics = centred(kernel::VIEW_POLYNOMIAL, field, field);
  if (panorama.type == PanoramaType::FisheyeEquidistant) {
    optics.fisheye_terms[1] = 1;
  } else if (panorama.type == PanoramaType::FisheyeEquisolid) {
    const float diameter = 2 * panorama.fisheye_focal_length;
    optics = centred(kernel::VIEW_EQUISOLID, panorama.sensor_width / diameter,
                     panorama.sensor_height / diameter);
  } else {
    optics = centred(kernel::VIEW_POLYNOMIAL, panorama.sensor_width, panorama.sensor_height);
    std::transform(panorama.polynomial.begin(), panorama.polynomial.end(), optics.fisheye_terms,
                   std::negate());
  }
  optics.fisheye_limit = field / 2;
  return optics;
}

KernelOptics panorama_optics(const Panorama &panorama) {
  switch (panorama.type) {
  case PanoramaType::Equirectangular:
    return spanning(kernel::VIEW_SPHERE, panorama.longitude, panorama.latitude);
  case PanoramaType::CentralCylindrical:
    return spanning(kernel::VIEW_CYLINDER, panorama.cylinder_longitude, panorama.cylinder_height);
  case PanoramaType::CubemapFace:
    return centred(kernel::VIEW_CUBE_FACE, PI / 2, PI / 2);
  case PanoramaType::MirrorBall:
    return {.view = kernel::VIEW_MIRROR_BALL,
            .film_width = 2,
            .film_height = 2,
            .fisheye_limit = TWO_PI};
  default:
    return fisheye_optics(panorama);
  }
}

void frame_panorama(const Camera &camera, KernelCamera &result) {
  KernelOptics &optics = result.optics = panorama_optics(camera.panorama);
  optics.film_x += camera.shift_x * optics.film_width;
  optics.film_y += camera.shift_y * optics.film_height;
  optics.film_width *= camera.frame_scale_x;
  optics.film_height *= camera.frame_scale_y;
  // As in Cycles, a panorama's window coordinates stay behind when the frame is shifted.
  optics.window_x = 0.5f + camera.shift_x;
  optics.window_y = 0.5f + camera.shift_y;
}

void frame_plane(const Camera &camera, KernelCamera &result) {
  const bool parallel = camera.type == CameraType::Orthographic;
  const auto width = static_cast<float>(camera.width);
  const auto height = static_cast<float>(camera.height);
  const float pixel =
      2 * (parallel ? 1 : std::tan(camera.field_of_view / 2)) / std::min(width, height);
  const float across = pixel * camera.frame_scale_x;
  const float up = pixel * camera.frame_scale_y;
  KernelOptics &optics = result.optics = centred(
      parallel ? kernel::VIEW_ORTHOGRAPHIC : kernel::VIEW_PERSPECTIVE, across * width, up * height);
  optics.film_x = camera.shift_x * across * std::max(width, height);
  optics.film_y = camera.shift_y * up * std::max(width, height);
  optics.window_x = optics.window_y = 0.5f;
  result.pixel_size = parallel ? 0 : pixel;
  if (parallel) {
    const Matrix &axes = camera.transform;
    optics.beam_width = (across * length(axes.column(0)) + up * length(axes.column(1))) / 2;
    // Cycles scales the near clip with the camera, but not the depth that is seen beyond it.
    result.near_clip *= length(axes.column(2));
    result.far_clip += result.near_clip - camera.near_clip;
  }
}

void set_aperture(const Aperture &aperture, KernelOptics &optics) {
  optics.aperture_x = aperture.radius / aperture.ratio;
  optics.aperture_y = aperture.radius;
  optics.focus_distance = aperture.focus_distance;
  optics.blades = aperture.blades >= 3 ? static_cast<float>(aperture.blades) : 0;
  optics.blade_turns = aperture.rotation / TWO_PI;
}

// OpenCV's Y points down.
void set_distortion(const std::array<float, 8> &terms, KernelOptics &optics) {
  const auto &[k1, k2, p1, p2, k3, k4, k5, k6] = terms;
  optics.is_distorted = terms != Camera().distortion ? 1 : 0;
  std::ranges::copy(std::array{k1, k2, k3}, optics.radial);
  std::ranges::copy(std::array{k4, k5, k6}, optics.radial_divisor);
  optics.tangential_x = p2;
  optics.tangential_y = -p1;
}

// The curve is straight between its numbers, and is summed in many small steps.
void set_shutter_times(const std::vector<float> &curve, kernel::KernelShutter &shutter) {
  constexpr uint steps = 16 * SHUTTER_STEPS;
  std::vector<double> sums = {0};
  for (uint i = 0; i < steps && !curve.empty(); i++) {
    const auto [step, along] = kernel::motion_place(static_cast<uint>(curve.size() - 1),
                                                    (static_cast<float>(i) + 0.5f) / steps);
    sums.push_back(sums.back() + std::lerp(curve[step], curve[step + 1], along) + 1e-30);
  }
  for (uint i = 0; i <= SHUTTER_STEPS; i++) {
    const double share = static_cast<double>(i) / SHUTTER_STEPS;
    shutter.times[i] = static_cast<float>(share);
    if (!curve.empty()) {
      const double sum = std::clamp(share, 1e-9, 1 - 1e-9) * sums.back();
      const auto after = std::ranges::upper_bound(sums, sum);
      const double along = (sum - after[-1]) / (*after - after[-1]);
      shutter.times[i] =
          static_cast<float>((static_cast<double>(after - 1 - sums.begin()) + along) / steps);
    }
  }
}

void set_shutter(const Camera &camera, kernel::KernelShutter &shutter) {
  set_shutter_times(camera.shutter_curve, shutter);
  shutter.row_exposure = camera.row_exposure;
  if (!camera.zoom.empty()) {
    shutter.opening_zoom = std::tan(camera.zoom[0] / 2) / std::tan(camera.field_of_view / 2) - 1;
    shutter.closing_zoom = std::tan(camera.zoom[1] / 2) / std::tan(camera.field_of_view / 2) - 1;
  }
}

bool is_plain(const Camera &camera, const Film &film) {
  return camera.type == CameraType::Perspective && camera.aperture.radius == 0 &&
         camera.shift_x == 0 && camera.shift_y == 0 && camera.frame_scale_x == 1 &&
         camera.frame_scale_y == 1 && film.filter == Filter::Box && camera.zoom.empty() &&
         camera.shutter_curve.empty() && camera.row_exposure == 1 &&
         camera.stereo.eye_offset == 0 && camera.window == Camera().window &&
         camera.distortion == Camera().distortion;
}

} // namespace

void compile_camera(const Camera &camera, const Film &film, uint filter, kernel::FlatScene &flat) {
  const kernel::KernelObject placed = make_object(camera.transform);
  KernelCamera &result = flat.constants.camera;
  result = {.to_world = placed.to_world,
            .to_camera = placed.to_object,
            .width = static_cast<uint>(camera.width),
            .height = static_cast<uint>(camera.height),
            .filter_width = filter_extent(film),
            .near_clip = camera.near_clip,
            .far_clip = camera.far_clip};
  result.motion = append_motion(camera.motion, flat);
  if (result.motion.steps > 0) {
    flat.written.motions.note(result.motion.first, flat.motions.size());
    flat.constants.features |= kernel::FEATURE_MOTION;
  }
  // The optics are complete even for a plain camera: its beams need them.
  if (camera.type == CameraType::Panorama) {
    frame_panorama(camera, result);
  } else {
    frame_plane(camera, result);
  }
  if (camera.aperture.radius > 0) {
    set_aperture(camera.aperture, result.optics);
  }
  set_distortion(camera.distortion, result.optics);
  result.optics.filter = filter;
  result.stereo = {camera.stereo.eye_offset, camera.stereo.convergence_distance,
                   camera.stereo.pole_merge_from, camera.stereo.pole_merge_to};
  std::ranges::copy(camera.window, result.window);
  set_shutter(camera, result.shutter);
  flat.constants.features |= camera.zoom.empty() ? 0 : kernel::FEATURE_MOTION;
  if (!is_plain(camera, film)) {
    flat.constants.features |= kernel::FEATURE_CAMERAS;
  }
}

} // namespace tandem::scene
