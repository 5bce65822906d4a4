// The camera and the film. Defaults are those of Cycles; angles are in radians.
#pragma once

#include "scene/model/matrix.h"
#include "scene/shader/working_space.h"
#include "util/error.h"

#include <array>
#include <numbers>
#include <vector>

namespace tandem::scene {

inline constexpr int max_pixels_a_side = 32768;

enum class CameraType { Perspective, Orthographic, Panorama };

enum class PanoramaType {
  Equirectangular,
  CubemapFace,
  MirrorBall,
  FisheyeEquidistant,
  FisheyeEquisolid,
  FisheyePolynomial,
  CentralCylindrical,
};

// From the left or bottom of the frame to its right or top.
struct Span {
  float from = 0;
  float to = 0;

  bool operator==(const Span &) const = default;
};

struct Panorama {
  static constexpr float half_turn = std::numbers::pi_v<float>;

  PanoramaType type = PanoramaType::Equirectangular;
  Span longitude = {-half_turn, half_turn};
  Span latitude = {-half_turn / 2, half_turn / 2};
  Span cylinder_longitude = {-half_turn, half_turn};
  Span cylinder_height = {-1, 1};
  float fisheye_field_of_view = half_turn;
  // Of the equisolid and polynomial lenses, all in one unit of length.
  float fisheye_focal_length = 10.5f;
  float sensor_width = 0.036f;
  float sensor_height = 0.024f;
  std::array<float, 5> polynomial = {}; // Minus the angle from the axis, by the sensor's radius.

  bool operator==(const Panorama &) const = default;
};

// Lengths are in the camera's own space.
struct Aperture {
  float radius = 0;
  float focus_distance = 10;
  int blades = 0; // With fewer than three it is round.
  float rotation = 0;
  float ratio = 1; // Of its height to its width.

  bool operator==(const Aperture &) const = default;
};

// Omnidirectional stereo: each ray starts beside the camera, as if the head had turned towards it.
struct Stereo {
  float eye_offset = 0;           // To the right; zero for none.
  float convergence_distance = 0; // Where the two eyes' rays meet. With zero they are parallel.
  // Between these altitudes the offset fades out. It does not if the second is zero.
  float pole_merge_from = 0;
  float pole_merge_to = 0;

  bool operator==(const Stereo &) const = default;
};

struct Camera {
  util::Place place;
  // It looks along its +Z, with +X to the right and +Y up; a panorama along +X, with +Z up.
  Matrix transform;
  CameraType type = CameraType::Perspective;
  int width = 1024;
  int height = 512;
  // Across the shorter side, which for an orthographic camera runs from -1 to 1 instead.
  float field_of_view = std::numbers::pi_v<float> / 4;
  // Moves the frame, in lengths of its longer side; a panorama's in its width and height.
  float shift_x = 0;
  float shift_y = 0;
  // Stretch the frame. Unlike a scale in the transform, they leave the camera's space as it
  // is.
  float frame_scale_x = 1;
  float frame_scale_y = 1;
  // The shaders' window coordinates at the frame's left, bottom, right and top.
  std::array<float, 4> window = {0, 0, 1, 1};
  float near_clip = 1e-5f;
  float far_clip = 1e5f;
  Aperture aperture;
  Panorama panorama;
  std::vector<Matrix> motion; // As an object's.
  // None, or a zooming lens's field of view when the shutter opens and when it closes.
  std::vector<float> zoom;
  // How far open the shutter is, at even times from first to last; none if it opens at once.
  std::vector<float> shutter_curve;
  // Below one, the shutter rolls from the top row to the bottom, and each has this share of its
  // time.
  float row_exposure = 1;
  Stereo stereo; // About a panorama's own Z; for a perspective camera, about the world's.
  // Of a perspective lens, as OpenCV has it: k1, k2, p1, p2, k3, k4, k5, k6.
  std::array<float, 8> distortion = {};
};

enum class Filter { Box, Gaussian, BlackmanHarris };

struct Film {
  float exposure = 1; // A factor, not stops.
  Filter filter = Filter::Box;
  float filter_width = 1; // In pixels. A Gaussian reaches 3 times as far, Blackman-Harris twice.
  bool transparent_background = false;
  // The background also shows through glass that is no rougher than this. Negative: never.
  float transparent_glass_roughness = -1;
  float mist_falloff = 2; // An exponent.
  // The passes that can show only one surface show the first that is this opaque.
  float pass_alpha_threshold = 0.5f;
  int cryptomatte_levels = 6;
  // The `motion` of objects, meshes and the camera runs from the frame before to the frame after.
  // It is then not blurred, and gives the passes of motion.
  bool motion_spans_frames = false;
  bool guides_follow_reflections = true;
  bool guides_weigh_roughness = true; // Otherwise a lobe is diffuse or specular by its kind.
  bool even_first_scattering = false; // As in Cycles 5: see tosses_coin().
  WorkingSpace working_space = WorkingSpace::Rec709;
};

// Throws an InputError if it is too long, or has numbers that a tracer cannot take.
void validate_motion(const std::vector<Matrix> &motion, const util::Place &place);

// Throws an InputError for settings that give no picture.
void validate(const Camera &camera, const Film &film);

} // namespace tandem::scene
