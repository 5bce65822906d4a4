// The world as a light: an equirectangular importance map, sampled by a marginal CDF over its rows
// and a conditional CDF in each (Pharr and Humphreys 2004, "Infinite Area Light Source with
// Importance Sampling").
#pragma once

#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// How bright the world is, in the cells of an equirectangular map.
struct WorldPicture {
  kernel::uint width = 0;
  std::vector<float> radiance; // Without the suns.
  double integral = 0;         // Of that, over the sphere.
  // A sky's suns are too small for the map.
  std::vector<kernel::KernelLamp> suns;
  std::vector<double> sun_integrals;

  [[nodiscard]] kernel::uint height() const { return width / 2; }
  [[nodiscard]] kernel::float2 middle_of_cell(kernel::uint column, kernel::uint row) const;
  [[nodiscard]] double cell_solid_angle(kernel::uint row) const;
  // What it gives a surface, on average.
  [[nodiscard]] double irradiance() const;
};

// The map is cut into this many equal patches across, and half as many upwards.
inline constexpr kernel::uint patches_across = 32;
inline constexpr kernel::uint patch_count = patches_across * patches_across / 2;
// For a point of the unit square.
kernel::uint patch_at(kernel::float2 place);

// How the world's samples are shared out.
struct WorldPlan {
  std::vector<double> sun_shares;
  std::vector<kernel::KernelLamp> portals;
  double portal_share = 0; // Of what the suns leave.
  std::vector<double> patch_factors = std::vector<double>(patch_count, 1.0); // On the radiance.
};

WorldPicture picture_of_world(const EvaluatedScene &scene, const ShaderFacts &shader,
                              const kernel::FlatScene &flat);
// For a scene of which nothing more is known.
WorldPlan usual_plan(const WorldPicture &picture, std::vector<kernel::KernelLamp> portals,
                     bool is_one_colour);

// Cycles' shares: four parts for a sky's sun, one for the portals, and one for the map.
WorldPlan cycles_plan(const WorldPicture &picture, std::vector<kernel::KernelLamp> portals);

// It `is_plain` if it is of one colour, and the scene has no portals of its own.
void append_world_lamp(const World &world, bool is_plain, kernel::FlatScene &flat);

// Appends the importance map's CDFs to the distributions.
void append_world_map(const WorldPicture &picture, std::span<const double> patch_factors,
                      kernel::FlatScene &flat);

// Appends the sky's suns and the portals to the lamps, which must end with the world's.
void append_world_guides(const WorldPicture &picture, const WorldPlan &plan,
                         kernel::FlatScene &flat);

} // namespace tandem::scene
