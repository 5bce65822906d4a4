#include "scene/compile/geometry/mesh_copy.h"

#include "scene/compile/geometry/attributes.h"
#include "scene/compile/geometry/curves.h"
#include "scene/compile/geometry/splats.h"

#include <algorithm>
#include <map>

namespace tandem::scene {
namespace {

using kernel::IndexRange;
using kernel::uint;

// Corners are counted in 32 bits, and a BVH link has 30 for a leaf that splits may have doubled.
constexpr std::size_t max_triangles = std::size_t{1} << 29;

std::size_t size_of(IndexRange range) {
  return range.end - range.first;
}

std::size_t count_at_all_times(const Mesh &mesh) {
  return flat_vertex_count(mesh) * (mesh.motion.size() + 1);
}

std::size_t count_flat_vertices(const Mesh &mesh) {
  return count_at_all_times(mesh) + count_splat_rows(mesh);
}

std::size_t count_segments(const Mesh &mesh) {
  return mesh.has_curves() ? mesh.primitive_count() : 0;
}

kernel::KernelGeometry describe_geometry(const Mesh &mesh, const MeshCopy &copy) {
  static_assert(static_cast<uint>(MeshKind::LinearCurves) == kernel::GEOMETRY_LINEAR_CURVES);
  const IndexRange primitives = mesh.has_curves()               ? copy.segments
                                : mesh.kind == MeshKind::Points ? copy.vertices
                                                                : copy.triangles;
  return {.kind = static_cast<uint>(mesh.kind),
          .first = static_cast<uint>(primitives.first),
          .count = static_cast<uint>(mesh.primitive_count()),
          .part = static_cast<uint>(copy.parts.first),
          .piece_bits = piece_bits_for(mesh),
          .vertex_count = static_cast<uint>(flat_vertex_count(mesh)),
          .steps = static_cast<uint>(mesh.motion.empty() ? 0 : mesh.motion.size() - 1),
          .first_splat =
              static_cast<uint>(mesh.splats ? copy.vertices.first + count_at_all_times(mesh) : 0)};
}

void write_triangles(const Mesh &mesh, const MeshCopy &copy, kernel::FlatScene &flat) {
  const auto base = static_cast<uint>(copy.vertices.first);
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    const auto &[a, b, c] = mesh.triangles[i];
    const uint slot = mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[i];
    flat.triangles[copy.triangles.first + i] = {base + a, base + b, base + c,
                                                static_cast<uint>(copy.parts.first) + slot};
  }
}

kernel::KernelAttributeBinding store_attribute(const MeshCopy &copy, const Attribute &attribute,
                                               std::vector<float> &values) {
  const auto start = static_cast<uint>(values.size());
  values.insert(values.end(), attribute.values.begin(), attribute.values.end());
  const uint width = attribute.width;
  const auto first_triangle = static_cast<uint>(copy.triangles.first);
  if (attribute.domain == Domain::Vertex) {
    return {kernel::ATTRIBUTE_PER_VERTEX, width,
            start - static_cast<uint>(copy.vertices.first) * width};
  }
  if (attribute.domain == Domain::Corner) {
    return {kernel::ATTRIBUTE_PER_CORNER, width, start - 3 * first_triangle * width};
  }
  if (attribute.domain == Domain::Constant) {
    return {kernel::ATTRIBUTE_CONSTANT, width, start};
  }
  if (attribute.domain == Domain::Curve) {
    return {kernel::ATTRIBUTE_PER_CURVE, width, start};
  }
  return {kernel::ATTRIBUTE_PER_TRIANGLE, width, start - first_triangle * width};
}

kernel::KernelAttributeBinding bind_attribute(const ShadedMesh &shaded, const MeshCopy &copy,
                                              const std::string &name, bool smooth,
                                              std::vector<float> &values) {
  const Mesh &mesh = shaded.mesh;
  if (const Attribute *stored = find_attribute(mesh, name)) {
    return store_attribute(copy, *stored, values);
  }
  if (const std::string_view stem = attribute_stem(name);
      mesh.splats && stem == mesh.splats->attribute && find_attribute(mesh, stem) == nullptr) {
    const std::string_view ending = std::string_view(name).substr(stem.size());
    return ending.starts_with(alpha_suffix)
               ? store_attribute(copy, {"", Domain::Constant, 1, {1}}, values)
               : store_harmonics(*mesh.splats, static_cast<uint>(copy.vertices.first),
                                 ending.starts_with(factor_suffix), values);
  }
  if (const auto binding = shaded.object_attributes.binding_of(name);
      binding && find_attribute(mesh, attribute_stem(name)) == nullptr) {
    return *binding;
  }
  const std::optional<Attribute> derived = derive_attribute(mesh, shaded.owner, name, smooth);
  return derived ? store_attribute(copy, *derived, values)
                 : kernel::KernelAttributeBinding{kernel::ATTRIBUTE_MISSING};
}

// What the array has from `first` on goes to `room` if it is of just that size, and otherwise
// becomes the room. Returns how far it moved.
template <class Item>
uint settle(std::vector<Item> &array, std::size_t first, IndexRange &room, kernel::WriteLog &log) {
  if (size_of(room) == array.size() - first && room.end <= first) {
    std::copy_n(array.data() + first, size_of(room), array.data() + room.first);
    array.resize(first);
  } else {
    room = {first, array.size()};
  }
  log.note(room.first, room.end);
  return static_cast<uint>(first - room.first);
}

} // namespace

bool MeshCopy::has_room_for(const Mesh &source) const {
  return size_of(vertices) == count_flat_vertices(source) &&
         size_of(segments) == count_segments(source) &&
         size_of(triangles) == source.triangles.size() && size_of(parts) == source.slots.size();
}

void place_after(const CopyPlace &last, const Mesh &mesh, MeshCopy &copy) {
  copy.vertices = {last.vertices.end, last.vertices.end + count_flat_vertices(mesh)};
  copy.segments = {last.segments.end, last.segments.end + count_segments(mesh)};
  copy.triangles = {last.triangles.end, last.triangles.end + mesh.triangles.size()};
  copy.parts = {last.parts.end, last.parts.end + mesh.slots.size()};
  if (copy.triangles.end > max_triangles) {
    throw util::InputError(mesh.place, "the scene has more than 2^29 triangles");
  }
  if (copy.vertices.end >= std::size_t{1} << PRIMITIVE_INDEX_BITS) {
    throw util::InputError(mesh.place, "the scene has 2^30 vertices or more");
  }
}

void write_shape(const Mesh &mesh, MeshCopy &copy, kernel::FlatScene &flat) {
  const std::span room =
      std::span(flat.vertices).subspan(copy.vertices.first, size_of(copy.vertices));
  copy.bounds = write_vertices(mesh, copy.transform, room.first(count_at_all_times(mesh)));
  write_splats(mesh, room.subspan(count_at_all_times(mesh)));
  write_triangles(mesh, copy, flat);
  write_segments(mesh, static_cast<uint>(copy.vertices.first),
                 std::span(flat.segments).subspan(copy.segments.first, size_of(copy.segments)));
  copy.geometry = describe_geometry(mesh, copy);
}

void write_shading(const ShadedMesh &shaded, const std::vector<ShaderFacts> &shaders,
                   MeshCopy &copy, kernel::FlatScene &flat) {
  const Mesh &mesh = shaded.mesh;
  auto &bindings = flat.attribute_bindings;
  const std::size_t first_binding = bindings.size();
  const std::size_t first_value = flat.attribute_values.size();
  const std::span parts(flat.parts.data() + copy.parts.first, mesh.slots.size());
  std::map<std::pair<std::string, bool>, kernel::KernelAttributeBinding> stored;
  for (std::size_t i = 0; i < parts.size(); i++) {
    const MaterialSlot &slot = mesh.slots[i];
    const ShaderFacts &shader = shaders[slot.shader];
    const uint flags = (slot.smooth ? kernel::PART_SMOOTH : 0) |
                       (copy.transform.determinant() < 0 ? kernel::PART_MIRRORED : 0) |
                       (shader.transparent_shadows ? kernel::PART_TRANSPARENT_SHADOW : 0);
    // A BVH's leaves repeat their part's flags.
    if (flags != parts[i].flags) {
      flat.written.triangles.note(copy.triangles.first, copy.triangles.end);
    }
    parts[i] = {slot.shader, flags, copy.object, static_cast<uint>(bindings.size())};
    for (const std::string &name : shader.attributes) {
      const std::pair key = {name, slot.smooth && depends_on_smoothness(name)};
      if (!stored.contains(key)) {
        stored[key] = bind_attribute(shaded, copy, name, slot.smooth, flat.attribute_values);
      }
      bindings.push_back(stored[key]);
    }
  }
  if (flat.attribute_values.size() > std::numeric_limits<uint>::max()) {
    throw util::InputError(mesh.place, "the scene's attributes take more than 16 GiB");
  }
  const uint values_moved =
      settle(flat.attribute_values, first_value, copy.values, flat.written.attribute_values);
  for (auto &binding : std::span(bindings).subspan(first_binding)) {
    const bool is_in_values = binding.domain != kernel::ATTRIBUTE_MISSING &&
                              binding.domain != kernel::ATTRIBUTE_PER_OBJECT;
    binding.offset -= is_in_values ? values_moved : 0;
  }
  const uint bindings_moved =
      settle(bindings, first_binding, copy.bindings, flat.written.attribute_bindings);
  for (kernel::KernelPart &part : parts) {
    part.first_binding -= bindings_moved;
  }
  flat.written.parts.note(copy.parts.first, copy.parts.end);
}

void retire(const MeshCopy &copy, kernel::FlatScene &flat) {
  // No tree leads to the triangles of any other.
  for (std::size_t i = copy.triangles.first; copy.is_merged() && i < copy.triangles.end; i++) {
    flat.triangles[i].b = flat.triangles[i].c = flat.triangles[i].a;
  }
  if (copy.is_merged()) {
    flat.written.triangles.note(copy.triangles.first, copy.triangles.end);
  }
  for (std::size_t i = copy.parts.first; i < copy.parts.end; i++) {
    flat.parts[i] = {world_shader, flat.parts[i].flags, 0, NO_INDEX};
  }
  flat.written.parts.note(copy.parts.first, copy.parts.end);
}

} // namespace tandem::scene
