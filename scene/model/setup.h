// What is still to be done to a scene before it is rendered: see scene/stage/. Points and
// directions are in the file's own axes, and angles in radians.
#pragma once

#include "scene/model/matrix.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace tandem::scene {

// How bright a candela or lux of the file's lamps is taken to be.
enum class LampUnits {
  Physical,  // 683 make a watt, as in Blender. This is how readers leave them.
  Unitless,  // One makes a watt, as in most web viewers.
  Automatic, // Whichever of the two exposes the scene better.
};

inline constexpr std::array<std::string_view, 3> built_in_environments = {"studio", "daylight",
                                                                          "none"};

inline bool is_environment_file(std::string_view name) {
  return !name.empty() && std::ranges::count(built_in_environments, name) == 0;
}

struct Setup {
  // What the reader found.
  Matrix from_file_axes; // A rotation.
  // The file's point that is the scene's origin. `look_from` and `look_at` count from it.
  std::array<double, 3> origin = {0, 0, 0};
  bool needs_camera = false; // Of the scene's `camera`, only the image's size means anything.
  bool needs_world = false;  // The format has none.
  LampUnits lamp_units = LampUnits::Physical;

  // What the user asked for.
  std::optional<double> frame;
  double frames_per_second = 24;
  std::string animation; // A name or a number; the same goes for `camera`.
  std::string camera;
  bool size_is_chosen = false; // Otherwise a camera may bring its own shape.
  std::optional<Vector3> look_from;
  std::optional<Vector3> look_at;
  std::optional<Vector3> up;
  std::optional<float> field_of_view;
  std::string environment; // An image's file, or one of `built_in_environments`.
  float environment_strength = 1;
  float environment_rotation = 0;
  bool sun = false;
  std::optional<float> sun_azimuth; // From the front towards the right.
  std::optional<float> sun_elevation;
  float sun_strength = 1;
  bool ground = false;
  bool ground_catches_shadows = false;
  double shutter = 0;          // In frames, half before the frame and half after.
  double turntable_frames = 0; // For one turn, which starts at frame 1.
};

} // namespace tandem::scene
