// Meshes as files hold them, before they are cut into triangles.
#pragma once

#include "scene/model/mesh.h"

#include <vector>

namespace tandem::scene {

// Its maker checks that the indices and the lengths of the lists fit together.
struct PolygonMesh {
  util::Place place;
  std::vector<Vector3> positions;
  std::vector<Vector3> normals; // As in Mesh.
  std::vector<int> sizes;       // Of each polygon: three or more.
  std::vector<int> vertices;    // At each corner, polygon after polygon.
  // Corners are those of the polygons, and Domain::Triangle has an element for each polygon.
  std::vector<Attribute> attributes;
};

// Each polygon becomes a fan about its first corner.
Mesh triangulate(PolygonMesh polygons);

} // namespace tandem::scene
