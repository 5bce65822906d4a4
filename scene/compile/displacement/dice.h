// Adaptive subdivision: from a mesh with `dicing` to triangles on its limit surface.
#pragma once

#include "scene/model/mesh.h"

#include <functional>

namespace tandem::scene {

// Each face of the cage has vertices of its own, so that all its attributes can be on vertices.
struct DicedMesh {
  Mesh mesh;
  std::vector<Index> leaders; // For each vertex, the first that is the same point of the surface.
};

struct DicingView {
  const Camera &camera;
  Matrix to_world;
  double max_triangles; // More are an InputError.
};

// It keeps only the attributes that are `wanted`.
DicedMesh dice(const Mesh &mesh, const Dicing &dicing, const DicingView &view,
               const std::function<bool(const std::string &name)> &wanted);

} // namespace tandem::scene
