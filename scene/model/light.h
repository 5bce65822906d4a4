// Lamps. Their settings mean what they do in Cycles.
#pragma once

#include "kernel/layout/ray_kind.h"
#include "scene/model/mesh.h"

#include <numbers>

namespace tandem::scene {

enum class LightType { Point, Spot, Area, Sun };

struct Light {
  util::Place place;
  LightType type = LightType::Point;
  Matrix transform; // It shines along its -Z.
  Index shader = 0; // Its emission multiplies `strength`.
  // Power, or a sun's irradiance. Without `normalize`, for each square metre of the lamp.
  Vector3 strength = {1, 1, 1};
  bool normalize = true;
  bool visible_to_bounces = false;
  Index hidden_from = kernel::RAY_CAMERA;
  bool casts_shadow = true;
  int max_bounces = 1024;
  // Whether it is in the footage too. If not, what it gives a shadow catcher counts as added light.
  bool catches_shadows = true;

  // What its shader can read, as of an Object. The attributes are constant ones.
  Vector3 color = {0, 0, 0};
  float alpha = 0;
  int pass_index = 0;
  std::uint32_t random_id = 0;
  std::vector<Attribute> attributes;
  std::string name;

  // Point and spot.
  float radius = 0;
  bool is_sphere = true; // Otherwise a disc that faces whatever it lights.
  float spot_angle = std::numbers::pi_v<float> / 4;
  float spot_smooth = 0;
  bool spot_fades_squared = false; // As in glTF. Otherwise by a smooth step, as in Cycles.

  // Area.
  float width = 0;
  float height = 0;
  bool is_ellipse = false;
  float spread = std::numbers::pi_v<float>;
  bool is_portal = false; // It gives no light, but marks an opening through which the world shines.

  float sun_angle = 0; // The angular diameter.

  Links links;
  std::uint32_t group = 0; // These two are as an Object's.
  Index hidden_from_when_shown = kernel::RAY_CAMERA;
};

struct World {
  bool importance_sampled = false;
  int map_width = 0;     // Of the importance map; zero follows the world's image.
  Index hidden_from = 0; // kernel::RAY_* bits.
  // These two concern only the light that is found by importance sampling.
  bool casts_shadow = true;
  int max_bounces = 1024;
  std::string light_group;
  bool is_caustics_light = false; // See Links.
};

} // namespace tandem::scene
