#include "scene/model/polygon_mesh.h"

#include <utility>

namespace tandem::scene {
namespace {

void pick_elements(Attribute &attribute, const std::vector<Index> &elements) {
  std::vector<float> picked;
  picked.reserve(elements.size() * attribute.width);
  for (const std::size_t element : elements) {
    const float *first = &attribute.values[element * attribute.width];
    picked.insert(picked.end(), first, first + attribute.width);
  }
  attribute.values = std::move(picked);
}

} // namespace

Mesh triangulate(PolygonMesh polygons) {
  Mesh mesh;
  mesh.place = polygons.place;
  mesh.positions = std::move(polygons.positions);
  mesh.normals = std::move(polygons.normals);
  mesh.attributes = std::move(polygons.attributes);
  mesh.triangles.reserve(polygons.vertices.size() - 2 * polygons.sizes.size());
  const auto vertex = [&](Index corner) { return static_cast<Index>(polygons.vertices[corner]); };
  // Where each triangle, and each of its corners, came from.
  std::vector<Index> faces;
  std::vector<Index> corners;
  Index first = 0;
  for (Index face = 0; face < polygons.sizes.size(); face++) {
    const Index end = first + static_cast<Index>(polygons.sizes[face]);
    for (Index second = first + 1; second + 1 < end; second++) {
      mesh.triangles.push_back({vertex(first), vertex(second), vertex(second + 1)});
      mesh.continues_polygon.push_back(second > first + 1);
      if (!mesh.attributes.empty()) {
        faces.push_back(face);
        corners.insert(corners.end(), {first, second, second + 1});
      }
    }
    first = end;
  }
  for (Attribute &attribute : mesh.attributes) {
    if (attribute.domain != Domain::Vertex) {
      pick_elements(attribute, attribute.domain == Domain::Corner ? corners : faces);
    }
  }
  return mesh;
}

} // namespace tandem::scene
