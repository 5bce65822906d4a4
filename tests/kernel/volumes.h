// Scenes for the tests of volumes.
#pragma once

#include "support/scenes.h"

namespace tandem::test {

// Under a white sky, with no limit on bounces that matters. The camera looks down from the origin.
inline Scene furnace() {
  Scene scene = probe_scene();
  Integrator &limits = scene.integrator;
  limits.max_bounces = limits.max_volume_bounces = limits.max_diffuse_bounces = 500;
  set_world(scene, emission(1));
  return scene;
}

// A ball that the camera's ray crosses along a diameter.
inline void add_volume(Scene &scene, const Recipe &volume, float depth, float radius = 1) {
  Shader &shader = scene.shaders.emplace_back();
  volume.connect(shader.graph, ShaderGraph::output, "volume");
  scene.objects.push_back(
      {static_cast<Index>(scene.meshes.size()), placed({0, 0, -depth}, radius)});
  scene.meshes.push_back(sphere_mesh(8));
  scene.meshes.back().slots[0].shader = static_cast<Index>(scene.shaders.size() - 1);
}

inline Recipe ink(double density) {
  return Recipe("absorption_volume").with("color", splat3(0)).with("density", density);
}

inline Recipe milk(double density) {
  return Recipe("scatter_volume").with("color", splat3(1)).with("density", density);
}

// The same everywhere, though the compiler cannot tell.
inline Recipe as_texture(float value) {
  return Recipe("checker_texture").with("color1", splat3(value)).with("color2", splat3(value));
}

inline Recipe minus_height() {
  return Recipe("vector_math", "value")
      .with("math_type", "dot_product")
      .with("vector1", Recipe("geometry", "position"))
      .with("vector2", Vector3{0, 0, -1});
}

inline double seen_through(const Recipe &volume, uint samples = 4096) {
  Scene scene = furnace();
  add_volume(scene, volume, 3);
  return brightness(scene, samples);
}

} // namespace tandem::test
