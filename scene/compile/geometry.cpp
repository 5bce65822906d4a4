#include "scene/compile/geometry.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <map>

namespace tandem::scene {
namespace {

using kernel::uint;

// Beyond this, the products that a triangle test forms overflow.
constexpr float largest_coordinate = 1e12f;
// Corners are counted in 32 bits, and a BVH link has 30 for a leaf that splits may have doubled.
constexpr std::size_t most_triangles = std::size_t{1} << 29;

// One copy of a mesh in the flat arrays.
struct Piece {
  const Mesh *mesh;
  Matrix transform;
  uint object; // NO_INDEX for a mesh that is instanced.
  uint first_vertex = 0;
  uint first_triangle = 0;
  uint first_part = 0;
};

// As in Cycles, each face around a vertex counts the same.
std::vector<Vector3> compute_normals(const Mesh &mesh) {
  std::vector<Vector3> sums(mesh.positions.size());
  for (const auto &[a, b, c] : mesh.triangles) {
    const Vector3 first = mesh.positions[b] - mesh.positions[a];
    const Vector3 second = mesh.positions[c] - mesh.positions[a];
    const float scale = kernel::safe_divide(1.0f, largest(fmax(fabs(first), fabs(second))));
    const Vector3 normal = unit_or(cross(first * scale, second * scale), {});
    for (const Index vertex : {a, b, c}) {
      sums[vertex] += normal;
    }
  }
  return sums;
}

void write_vertices(const Piece &piece, kernel::FlatScene &flat) {
  const Mesh &mesh = *piece.mesh;
  const bool smooth = std::any_of(mesh.slots.begin(), mesh.slots.end(),
                                  [](const MaterialSlot &slot) { return slot.smooth; });
  std::vector<Vector3> normals = mesh.normals;
  if (smooth && std::any_of(normals.begin(), normals.end(), kernel::is_zero) != normals.empty()) {
    const std::vector<Vector3> computed = compute_normals(mesh);
    normals.resize(computed.size());
    std::transform(normals.begin(), normals.end(), computed.begin(), normals.begin(),
                   [](Vector3 given, Vector3 made) { return is_zero(given) ? made : given; });
  }
  const Matrix to_world_normal = piece.transform.for_normals();
  for (std::size_t i = 0; i < mesh.positions.size(); i++) {
    const Vector3 position = piece.transform.apply(mesh.positions[i]);
    if (!(largest(fabs(position)) <= largest_coordinate)) {
      throw util::InputError(mesh.place, "the mesh has a point more than 1e12 from the origin");
    }
    Vector3 normal = smooth ? to_world_normal.apply(normals[i]) : Vector3{};
    normal =
        all_finite(normal) && !is_zero(normal) ? normal / largest(fabs(normal)) : Vector3{0, 0, 1};
    flat.vertices[piece.first_vertex + i] = {pack3(position), encode_direction(normal)};
  }
}

void write_triangles(const Piece &piece, kernel::FlatScene &flat) {
  const Mesh &mesh = *piece.mesh;
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    const auto &[a, b, c] = mesh.triangles[i];
    const uint slot = mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[i];
    const uint base = piece.first_vertex;
    flat.triangles[piece.first_triangle + i] = {base + a, base + b, base + c,
                                                piece.first_part + slot};
  }
}

kernel::KernelAttributeBinding store_attribute(const Piece &piece, const std::string &name,
                                               std::vector<float> &values) {
  const Mesh &mesh = *piece.mesh;
  const auto start = static_cast<uint>(values.size());
  const auto found = std::find_if(mesh.attributes.begin(), mesh.attributes.end(),
                                  [&](const Attribute &stored) { return stored.name == name; });
  if (found != mesh.attributes.end()) {
    values.insert(values.end(), found->values.begin(), found->values.end());
    const uint width = found->width;
    switch (found->domain) {
    case Domain::Vertex:
      return {kernel::ATTRIBUTE_PER_VERTEX, width, start - piece.first_vertex * width};
    case Domain::Corner:
      return {kernel::ATTRIBUTE_PER_CORNER, width, start - 3 * piece.first_triangle * width};
    case Domain::Triangle:
      return {kernel::ATTRIBUTE_PER_TRIANGLE, width, start - piece.first_triangle * width};
    }
  }
  if (name == generated_attribute) {
    for (const Vector3 &position : mesh.positions) {
      values.insert(values.end(), {position.x, position.y, position.z});
    }
    return {kernel::ATTRIBUTE_PER_VERTEX, 3, start - piece.first_vertex * 3};
  }
  return {kernel::ATTRIBUTE_MISSING};
}

// Only the attributes that the mesh's shaders read are kept.
void append_parts(const Piece &piece, const std::vector<ShaderFacts> &shaders,
                  kernel::FlatScene &flat) {
  std::map<std::string, kernel::KernelAttributeBinding> stored;
  for (const MaterialSlot &slot : piece.mesh->slots) {
    const ShaderFacts &shader = shaders[slot.shader];
    const uint flags = (slot.smooth ? kernel::PART_SMOOTH : 0) |
                       (piece.transform.determinant() < 0 ? kernel::PART_MIRRORED : 0) |
                       (shader.transparent_shadows ? kernel::PART_TRANSPARENT_SHADOW : 0);
    flat.parts.push_back(
        {slot.shader, flags, piece.object, static_cast<uint>(flat.attribute_bindings.size())});
    for (const std::string &name : shader.attributes) {
      if (!stored.contains(name)) {
        stored[name] = store_attribute(piece, name, flat.attribute_values);
      }
      flat.attribute_bindings.push_back(stored[name]);
    }
  }
  if (flat.attribute_values.size() > std::numeric_limits<uint>::max()) {
    throw util::InputError(piece.mesh->place, "the scene's attributes take more than 16 GiB");
  }
}

// The merged pieces come first. Sets each instance's tree.
std::vector<Piece> place_objects(const Scene &scene, kernel::FlatScene &flat) {
  std::vector<uint> users(scene.meshes.size());
  for (const Object &object : scene.objects) {
    users[object.mesh]++;
  }
  std::vector<Piece> merged;
  std::vector<Piece> instanced;
  std::map<Index, uint> trees;
  for (const Object &object : scene.objects) {
    const Mesh &mesh = scene.meshes[object.mesh];
    const auto index = static_cast<uint>(flat.objects.size());
    kernel::KernelObject &record = flat.objects.emplace_back(make_object(object.transform));
    record.terminator_cosine = object.terminator_offset;
    record.hidden_from = object.hidden_from;
    record.holdout = object.holdout ? 1 : 0;
    // A ray cannot be taken into the space of a flattened instance.
    if (users[object.mesh] == 1 || mesh.triangles.empty() || !object.transform.inverse()) {
      merged.push_back({&mesh, object.transform, index});
      continue;
    }
    const auto [tree, is_new] = trees.try_emplace(object.mesh, static_cast<uint>(trees.size() + 1));
    record.tree = tree->second;
    if (is_new) {
      instanced.push_back({&mesh, {}, NO_INDEX});
    }
  }
  merged.insert(merged.end(), instanced.begin(), instanced.end());
  return merged;
}

} // namespace

kernel::KernelObject make_object(const Matrix &transform) {
  return {transform.to_kernel(), transform.inverse().value_or(Matrix::scale({})).to_kernel(),
          NO_INDEX};
}

void compile_geometry(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                      kernel::FlatScene &flat) {
  std::vector<Piece> pieces = place_objects(scene, flat);
  flat.trees = {{0, 0}};
  std::size_t vertex_count = 0;
  std::size_t triangle_count = 0;
  for (Piece &piece : pieces) {
    piece.first_vertex = static_cast<uint>(vertex_count);
    piece.first_triangle = static_cast<uint>(triangle_count);
    piece.first_part = static_cast<uint>(flat.parts.size());
    vertex_count += piece.mesh->positions.size();
    triangle_count += piece.mesh->triangles.size();
    if (triangle_count > most_triangles || vertex_count > 3 * most_triangles) {
      throw util::InputError(piece.mesh->place, "the scene has more than 2^29 triangles");
    }
    append_parts(piece, shaders, flat);
    if (piece.object == NO_INDEX) {
      flat.trees.push_back({piece.first_triangle, 0});
      flat.constants.features |= kernel::FEATURE_INSTANCES;
    }
    flat.trees.back().triangle_count += static_cast<uint>(piece.mesh->triangles.size());
  }
  flat.vertices.resize(vertex_count);
  flat.triangles.resize(triangle_count);
  tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
    write_vertices(pieces[i], flat);
    write_triangles(pieces[i], flat);
  });
}

} // namespace tandem::scene
