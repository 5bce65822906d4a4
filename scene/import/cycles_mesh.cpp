// The <mesh> element of Cycles XML.
#include "scene/import/cycles_meshes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tandem::scene {
namespace {

constexpr std::size_t max_attributes = 1024;

std::vector<Vector3> read_vectors(XmlElement &element, const char *attribute) {
  std::vector<float> numbers;
  element.read_any_numbers(attribute, numbers);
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

void read_points(XmlElement &element, PolygonMesh &mesh) {
  mesh.positions = read_vectors(element, "P");
  mesh.normals = read_vectors(element, "N");
  if (element.has("N") && mesh.normals.size() != mesh.positions.size()) {
    element.fail_at("N", fmt::format("has {} normals, but needs one for each of the {} points",
                                     mesh.normals.size(), mesh.positions.size()));
  }
}

void read_polygons(XmlElement &element, PolygonMesh &mesh) {
  element.read("verts", mesh.vertices);
  for (const int vertex : mesh.vertices) {
    if (vertex < 0 || static_cast<std::size_t>(vertex) >= mesh.positions.size()) {
      element.fail_at("verts",
                      fmt::format("has the index {}, which is out of range: 'P' has {} points",
                                  vertex, mesh.positions.size()));
    }
  }
  element.read("nverts", mesh.sizes);
  std::size_t total = 0;
  for (const int size : mesh.sizes) {
    if (size < 3) {
      element.fail_at("nverts", fmt::format("has a polygon of {} corners; the least is 3", size));
    }
    total += static_cast<std::size_t>(size);
  }
  if (total != mesh.vertices.size()) {
    element.fail_at("nverts", fmt::format("adds up to {} corners, but 'verts' has {}", total,
                                          mesh.vertices.size()));
  }
  if (mesh.sizes.empty()) {
    element.warn("a <mesh> has no polygons");
  }
}

void read_uv(XmlElement &element, PolygonMesh &mesh) {
  Attribute uv = {uv_attribute, Domain::Corner, 2};
  if (!element.read_any_numbers("UV", uv.values)) {
    return;
  }
  if (uv.values.size() != 2 * mesh.vertices.size()) {
    element.fail_at("UV", fmt::format("has {} numbers, but needs 2 for each of the {} corners",
                                      uv.values.size(), mesh.vertices.size()));
  }
  mesh.attributes.push_back(std::move(uv));
}

// Tandem's own element: Cycles' format has no named attributes.
void read_attribute(XmlElement &element, PolygonMesh &mesh) {
  Attribute attribute = {element.require_text("name")};
  if (mesh.attributes.size() == max_attributes) {
    element.fail(fmt::format("the mesh has more than {} attributes", max_attributes));
  }
  if (std::ranges::count(mesh.attributes, attribute.name, &Attribute::name) != 0) {
    element.fail(fmt::format("the mesh already has an attribute named '{}'", attribute.name));
  }
  const std::size_t domain =
      element.read_choice("domain", {"vertex", "corner", "face"}).value_or(0);
  const std::array counts = {mesh.positions.size(), mesh.vertices.size(), mesh.sizes.size()};
  const std::array names = {"points", "corners", "polygons"};
  element.read_any_numbers("values", attribute.values);
  const std::size_t width = counts[domain] == 0 ? 1 : attribute.values.size() / counts[domain];
  if (width < 1 || width > 4 || width * counts[domain] != attribute.values.size()) {
    element.fail_at("values", fmt::format("has {} numbers, but needs 1 to 4 for each of the {} {}",
                                          attribute.values.size(), counts[domain], names[domain]));
  }
  element.finish_leaf();
  attribute.domain = static_cast<Domain>(domain);
  attribute.width = static_cast<Index>(width);
  mesh.attributes.push_back(std::move(attribute));
}

void read_subdivision(XmlElement &element, std::optional<float> dicing_rate, XmlMesh &mesh) {
  constexpr std::size_t none = 2;
  const std::size_t choice =
      element.read_choice("subdivision", {"catmull-clark", "linear", "none"}).value_or(none);
  int level = default_subdivision_level(mesh.polygons);
  const bool has_level = element.read("subdivision_level", level, 0);
  if (choice == none) {
    if (has_level) {
      element.warn("'subdivision_level' of <mesh> is ignored without 'subdivision'");
    }
    return;
  }
  mesh.scheme = static_cast<Subdivision>(choice);
  if (float rate = 0; element.read("dicing_rate", rate, 0)) {
    dicing_rate = rate;
    if (has_level) {
      element.warn("'dicing_rate' of <mesh> is ignored beside 'subdivision_level'");
    }
  }
  if (dicing_rate && !has_level) {
    // Cycles has no finer rate, and in this format dices what is out of view like the rest.
    constexpr float finest_rate = 0.1f;
    mesh.dicing.emplace().scheme = mesh.scheme;
    mesh.dicing->pixel_size = std::max(*dicing_rate, finest_rate);
    mesh.dicing->offscreen_scale = 1;
    return;
  }
  mesh.level = mesh.polygons.sizes.empty() ? 0 : level;
  // Cycles would cut facets the size of a pixel, and those look smooth even when they are flat.
  mesh.is_smooth = !has_level && mesh.scheme == Subdivision::CatmullClark;
}

} // namespace

XmlMesh read_mesh(XmlElement &element, std::optional<float> dicing_rate) {
  PolygonMesh polygons = {.place = element.place()};
  read_points(element, polygons);
  read_polygons(element, polygons);
  read_uv(element, polygons);
  for (XmlElement &child : element.children()) {
    if (child.name() == "attribute") {
      read_attribute(child, polygons);
    } else {
      child.warn(fmt::format("<{}> inside <mesh> is ignored", child.name()));
    }
  }
  XmlMesh mesh = {std::move(polygons)};
  read_subdivision(element, dicing_rate, mesh);
  element.accept({"name", "dicing_rate"});
  element.finish();
  return mesh;
}

} // namespace tandem::scene
