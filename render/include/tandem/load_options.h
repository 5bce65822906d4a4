// What to change in a scene as it is loaded.
#pragma once

#include <tandem/export.h>
#include <tandem/value.h>

#include <array>
#include <optional>
#include <string>

namespace tandem {

// How bright a candela or lux of a glTF lamp is.
enum class LampUnits {
  Physical,  // 683 make a watt, as in Blender.
  Unitless,  // One makes a watt, as in most web viewers.
  Automatic, // Whichever of the two exposes the scene better.
};

// What to take from a file, and what to change in it. Whatever is left unset is as the file says.
// Points and directions are in the file's own axes; angles are in degrees.
struct LoadOptions {
  using Vector = std::array<float, 3>;

  // Each is a name, or a number from 0.
  std::string scene;
  std::string variant;
  std::string animation;
  std::string camera; // Or "auto", to frame the scene.

  // The moment is `frame / frames_per_second`. With no frame or animation, nothing moves.
  std::optional<double> frame;
  std::optional<double> frames_per_second; // 24 unless set.

  std::optional<Vector> look_from;
  std::optional<Vector> look_at;
  std::optional<Vector> up; // For the camera that we aim, and light and ground that we add.
  std::optional<float> field_of_view; // Across the shorter side.

  std::string environment; // An equirectangular image, "studio", "daylight" or "none".
  std::optional<float> environment_strength;
  std::optional<float> environment_rotation; // Anticlockwise, seen from above.
  bool sun = false;
  std::optional<std::array<float, 2>> sun_angles; // From the front towards the right, and upwards.
  std::optional<float> sun_strength;
  std::optional<LampUnits> lamp_units;
  bool ground = false;
  bool transparent = false; // The background.

  std::optional<std::array<int, 2>> size;
  std::optional<int> samples;
  std::optional<int> seed;
  std::optional<int> bounces; // Of every kind. Zero is direct light only.

  // Any warning about the scene, on loading or on rendering it, ends in a FileError.
  bool strict = false;

  bool shadow_catcher = false;   // Adds a ground that shows nothing but shadows.
  std::optional<double> shutter; // In frames, half before the frame and half after.
  // The camera and the light that we add go round the scene in this many frames, from frame 1.
  std::optional<double> turntable_frames;

  // For Scene::set(), when all else is done.
  std::vector<std::pair<std::string, Value>> edits;

  // Sets the fields that the record names. Throws UsageError for any other name.
  TANDEM_API void update(const Value &fields);
  // Throws UsageError if a value makes no sense.
  TANDEM_API void check() const;
};

// For a model that joins a scene as a group.
struct ModelOptions {
  std::string name; // Empty: the file's, without its extension.
  int class_id = 0; // These two are for labels.
  std::string class_name;

  // As in LoadOptions.
  std::string scene;
  std::string variant;
  std::string animation;
  bool strict = false;

  std::optional<double> time; // In seconds. With none, it is at rest.
  bool lights = true;         // Whether its lamps come with it.

  TANDEM_API void update(const Value &fields);
};

} // namespace tandem
