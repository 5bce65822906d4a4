// The <mesh> element of Cycles XML.
#include "scene/import/cycles_elements.h"

#include <fmt/core.h>

namespace tandem::scene {
namespace {

std::vector<Vector3> read_vectors(XmlElement &element, const char *attribute) {
  std::vector<float> numbers;
  element.read(attribute, numbers);
  if (numbers.size() % 3 != 0) {
    element.fail_at(attribute,
                    fmt::format("has {} numbers, which is not a multiple of 3", numbers.size()));
  }
  std::vector<Vector3> vectors(numbers.size() / 3);
  for (std::size_t i = 0; i < vectors.size(); i++) {
    vectors[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  }
  return vectors;
}

// The polygons as fans: for each corner of each triangle, its position in the list of corners.
std::vector<Index> triangulate(XmlElement &element, std::size_t corner_count) {
  std::vector<int> sizes;
  element.read("nverts", sizes);
  std::size_t total = 0;
  for (const int size : sizes) {
    if (size < 3) {
      element.fail_at("nverts", fmt::format("has a polygon of {} corners; the least is 3", size));
    }
    total += static_cast<std::size_t>(size);
  }
  if (total != corner_count) {
    element.fail_at("nverts",
                    fmt::format("adds up to {} corners, but 'verts' has {}", total, corner_count));
  }
  std::vector<Index> corners;
  corners.reserve(3 * (total - 2 * sizes.size()));
  Index first = 0;
  for (const int size : sizes) {
    for (Index i = 1; i + 1 < static_cast<Index>(size); i++) {
      corners.insert(corners.end(), {first, first + i, first + i + 1});
    }
    first += static_cast<Index>(size);
  }
  return corners;
}

void read_uv(XmlElement &element, std::size_t corner_count, const std::vector<Index> &corners,
             Mesh &mesh) {
  std::vector<float> numbers;
  if (!element.read("UV", numbers)) {
    return;
  }
  if (numbers.size() != 2 * corner_count) {
    element.fail_at("UV", fmt::format("has {} numbers, but needs 2 for each of the {} corners",
                                      numbers.size(), corner_count));
  }
  Attribute uv = {uv_attribute, Domain::Corner, 2};
  uv.values.reserve(2 * corners.size());
  for (const std::size_t corner : corners) {
    uv.values.insert(uv.values.end(), {numbers[2 * corner], numbers[2 * corner + 1]});
  }
  mesh.attributes.push_back(std::move(uv));
}

} // namespace

Mesh read_mesh(XmlElement &element, MaterialSlot material) {
  Mesh mesh;
  mesh.place = element.place();
  mesh.slots = {material};
  mesh.positions = read_vectors(element, "P");
  mesh.normals = read_vectors(element, "N");
  if (element.has("N") && mesh.normals.size() != mesh.positions.size()) {
    element.fail_at("N", fmt::format("has {} normals, but needs one for each of the {} points",
                                     mesh.normals.size(), mesh.positions.size()));
  }
  std::vector<int> vertices;
  element.read("verts", vertices);
  for (const int vertex : vertices) {
    if (vertex < 0 || static_cast<std::size_t>(vertex) >= mesh.positions.size()) {
      element.fail_at("verts",
                      fmt::format("has the index {}, which is out of range: 'P' has {} points",
                                  vertex, mesh.positions.size()));
    }
  }
  const std::vector<Index> corners = triangulate(element, vertices.size());
  mesh.triangles.resize(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); i++) {
    mesh.triangles[i / 3][i % 3] = static_cast<Index>(vertices[corners[i]]);
  }
  read_uv(element, vertices.size(), corners, mesh);
  if (mesh.triangles.empty()) {
    element.warn("a <mesh> has no polygons");
  }
  element.report_unsupported({{"subdivision", "none"}});
  element.accept({"name", "dicing_rate"});
  element.finish_leaf();
  return mesh;
}

} // namespace tandem::scene
