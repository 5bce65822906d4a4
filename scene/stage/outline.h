// Enough points of a scene's surfaces to frame it by, however large it is.
#pragma once

#include "scene/compile/bvh/bounds.h"
#include "scene/model/scene.h"

namespace tandem::scene {

struct Outline {
  std::vector<Vector3> points;
  Bounds bounds;
  Vector3 facing = {0, 0, 0}; // The sum of the faces' normals, by area. Zero for a closed surface.

  // Takes in the scene as it is posed now, after `to_stage`. Keeps about `max_points` of it.
  void add(const Scene &scene, const Matrix &to_stage, std::size_t max_points);

  // All that it covers in a turn about Z through its center.
  [[nodiscard]] Outline swept() const;

  // The length of the diagonal; one if there is nothing.
  [[nodiscard]] float size() const;
  [[nodiscard]] Vector3 center() const;
};

// The corners of a volume's tiles and blocks.
Mesh points_around(const Mesh &mesh, const Volume &volume);

} // namespace tandem::scene
