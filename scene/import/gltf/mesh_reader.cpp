#include "scene/import/gltf/mesh_reader.h"

#include "scene/import/common.h"
#include "scene/import/gltf/vertex_data.h"

#include <fmt/format.h>

#include <limits>

namespace tandem::scene::gltf {

std::vector<Primitive> MeshReader::read_primitives(const Json &description) {
  std::vector<Primitive> primitives;
  for (Json &element : description["primitives"].elements()) {
    // A mesh is read again for each way in which it is deformed.
    reading_.document.spend(1 + element["attributes"].keys().size(), sizeof(Primitive), element);
    if (Primitive::is_drawn(reading_, element)) {
      Primitive primitive(reading_, std::move(element));
      if (primitive.triangle_count() > 0) {
        primitives.push_back(std::move(primitive));
      }
    }
  }
  return primitives;
}

void MeshReader::add_triangles(Primitive &primitive, bool shares_vertices, Mesh &mesh) {
  if (new_indices_.size() < primitive.vertex_count()) {
    reading_.document.spend(primitive.vertex_count() - new_indices_.size(), sizeof(Index),
                            primitive.description());
    new_indices_.resize(primitive.vertex_count(), NO_INDEX);
  }
  const std::size_t count = primitive.triangle_count();
  primitive.vertices.reserve(std::min(primitive.vertex_count(), 3 * count));
  for (std::size_t i = 0; i < count; i++) {
    std::array<Index, 3> triangle = primitive.triangle(i);
    for (Index &corner : triangle) {
      Index &known = new_indices_[corner];
      if (known == NO_INDEX || !shares_vertices) {
        known = static_cast<Index>(primitive.first_vertex + primitive.vertices.size());
        primitive.vertices.push_back(corner);
      }
      corner = known;
    }
    mesh.triangles.push_back(triangle);
  }
  for (const Index vertex : primitive.vertices) {
    new_indices_[vertex] = NO_INDEX;
  }
}

// Primitives that look alike share a slot.
void MeshReader::assign_slots(const std::vector<Primitive> &primitives, Mesh &mesh) {
  constexpr std::size_t max_slots = std::numeric_limits<std::uint16_t>::max();
  std::map<std::pair<Index, bool>, std::size_t> known;
  mesh.slots.clear();
  std::size_t done = 0;
  for (const Primitive &primitive : primitives) {
    const MaterialSlot slot = {reading_.materials.shader(primitive.material, primitive.facts),
                               primitive.has_normals};
    const auto [entry, is_new] = known.try_emplace({slot.shader, slot.smooth}, known.size());
    if (known.size() > max_slots) {
      primitive.description().fail(fmt::format("a mesh can have {} materials at most", max_slots));
    }
    if (is_new) {
      mesh.slots.push_back(slot);
    }
    if (entry->second != 0) {
      mesh.triangle_slots.resize(mesh.triangles.size());
      std::fill_n(&mesh.triangle_slots[done], primitive.triangle_count(),
                  static_cast<std::uint16_t>(entry->second));
    }
    done += primitive.triangle_count();
  }
}

JoinedMesh MeshReader::read(const Json &description, bool has_instance_colors) {
  JoinedMesh joined;
  joined.mesh.place = reading_.document.place();
  joined.primitives = read_primitives(description);
  for (Primitive &primitive : joined.primitives) {
    primitive.facts.has_instance_colors = has_instance_colors;
  }
  Mesh &mesh = joined.mesh;
  std::vector<Primitive> &primitives = joined.primitives;
  if (primitives.empty()) {
    return joined;
  }
  std::size_t triangle_count = 0;
  for (const Primitive &primitive : primitives) {
    triangle_count += primitive.triangle_count();
  }
  // With the slots and the lists of vertices.
  reading_.document.spend(triangle_count, 2 * sizeof(mesh.triangles[0]), description);
  if (triangle_count >= NO_INDEX / 3) {
    description.fail(fmt::format("{} triangles are too many for one mesh", triangle_count));
  }
  mesh.triangles.reserve(triangle_count);

  const std::vector<bool> lacks_tangents = find_missing_tangents(primitives);
  std::size_t vertex_count = 0;
  for (std::size_t i = 0; i < primitives.size(); i++) {
    primitives[i].first_vertex = vertex_count;
    add_triangles(primitives[i], !lacks_tangents[i], mesh);
    vertex_count += primitives[i].vertices.size();
  }
  assign_slots(primitives, mesh);
  Shape shape = read_shape(reading_, primitives);
  mesh.positions = std::move(shape.positions);
  mesh.normals = std::move(shape.normals);
  mesh.attributes = std::move(shape.attributes);
  clean_mesh(mesh, reading_.log);
  for (std::size_t i = 0; i < primitives.size(); i++) {
    if (lacks_tangents[i]) {
      compute_missing_tangents(primitives[i], mesh);
    }
  }
  return joined;
}

} // namespace tandem::scene::gltf
