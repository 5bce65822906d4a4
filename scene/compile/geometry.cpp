#include "scene/compile/geometry.h"

#include "scene/compile/attributes.h"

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
  const Object *owner = nullptr;
  uint first_vertex = 0;
  uint first_triangle = 0;
  uint first_part = 0;
};

void write_vertices(const Piece &piece, kernel::FlatScene &flat) {
  const Mesh &mesh = *piece.mesh;
  const bool smooth = std::any_of(mesh.slots.begin(), mesh.slots.end(),
                                  [](const MaterialSlot &slot) { return slot.smooth; });
  const std::vector<Vector3> normals = smooth ? vertex_normals(mesh) : std::vector<Vector3>();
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

kernel::KernelAttributeBinding store_attribute(const Piece &piece, const Attribute &attribute,
                                               std::vector<float> &values) {
  const auto start = static_cast<uint>(values.size());
  values.insert(values.end(), attribute.values.begin(), attribute.values.end());
  const uint width = attribute.width;
  if (attribute.domain == Domain::Vertex) {
    return {kernel::ATTRIBUTE_PER_VERTEX, width, start - piece.first_vertex * width};
  }
  if (attribute.domain == Domain::Corner) {
    return {kernel::ATTRIBUTE_PER_CORNER, width, start - 3 * piece.first_triangle * width};
  }
  return {kernel::ATTRIBUTE_PER_TRIANGLE, width, start - piece.first_triangle * width};
}

kernel::KernelAttributeBinding bind_attribute(const Piece &piece, const std::string &name,
                                              bool smooth, std::vector<float> &values) {
  if (const Attribute *stored = find_attribute(*piece.mesh, name)) {
    return store_attribute(piece, *stored, values);
  }
  const std::optional<Attribute> derived = derive_attribute(*piece.mesh, piece.owner, name, smooth);
  return derived ? store_attribute(piece, *derived, values)
                 : kernel::KernelAttributeBinding{kernel::ATTRIBUTE_MISSING};
}

// Only the attributes that the mesh's shaders read are kept.
void append_parts(const Piece &piece, const std::vector<ShaderFacts> &shaders,
                  kernel::FlatScene &flat) {
  std::map<std::pair<std::string, bool>, kernel::KernelAttributeBinding> stored;
  for (const MaterialSlot &slot : piece.mesh->slots) {
    const ShaderFacts &shader = shaders[slot.shader];
    const uint flags = (slot.smooth ? kernel::PART_SMOOTH : 0) |
                       (piece.transform.determinant() < 0 ? kernel::PART_MIRRORED : 0) |
                       (shader.transparent_shadows ? kernel::PART_TRANSPARENT_SHADOW : 0);
    flat.parts.push_back(
        {slot.shader, flags, piece.object, static_cast<uint>(flat.attribute_bindings.size())});
    for (const std::string &name : shader.attributes) {
      const std::pair key = {name, slot.smooth && depends_on_smoothness(name)};
      if (!stored.contains(key)) {
        stored[key] = bind_attribute(piece, name, slot.smooth, flat.attribute_values);
      }
      flat.attribute_bindings.push_back(stored[key]);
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
    record.color = with_w(object.color, object.alpha);
    record.index = static_cast<float>(object.pass_index);
    record.random = static_cast<float>(object.random_id) * 0x1p-32f;
    // A ray cannot be taken into the space of a flattened instance.
    if (users[object.mesh] == 1 || mesh.triangles.empty() || !object.transform.inverse()) {
      merged.push_back({&mesh, object.transform, index, &object});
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
