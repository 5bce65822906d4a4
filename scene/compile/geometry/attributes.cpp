#include "scene/compile/geometry/attributes.h"

#include "scene/compile/geometry/curves.h"
#include "scene/compile/geometry/shape_attributes.h"
#include "scene/compile/geometry/tangents.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

Vector3 face_normal(std::span<const Vector3> positions, const std::array<Index, 3> &triangle) {
  const Vector3 first = positions[triangle[1]] - positions[triangle[0]];
  const Vector3 second = positions[triangle[2]] - positions[triangle[0]];
  const float scale = kernel::safe_divide(1.0f, max_component(fmax(fabs(first), fabs(second))));
  return normalize_or(cross(first * scale, second * scale), {});
}

std::vector<Vector3> face_normals(const Mesh &mesh) {
  std::vector<Vector3> normals(mesh.triangles.size());
  std::transform(mesh.triangles.begin(), mesh.triangles.end(), normals.begin(),
                 [&](const auto &triangle) { return face_normal(mesh.positions, triangle); });
  return normals;
}

Attribute from_vectors(Domain domain, const std::vector<Vector3> &vectors) {
  Attribute attribute = {"", domain, 3};
  attribute.values.reserve(3 * vectors.size());
  for (const Vector3 &vector : vectors) {
    attribute.values.insert(attribute.values.end(), {vector.x, vector.y, vector.z});
  }
  return attribute;
}

// Cycles gives a mesh with no UVs the tangents of a map of the globe around its origin.
void set_globe_coordinates(TexturedCorner &corner) {
  const Vector3 p = corner.position;
  const float radius = std::hypot(p.x, p.y);
  corner.u = radius > 0 ? 0.5f - std::atan2(p.x, p.y) / TWO_PI : 0.0f;
  corner.v = is_zero(p) ? 0.0f : 0.5f + std::atan2(p.z, radius) / PI;
}

std::optional<Attribute> tangents_of(const Mesh &mesh, std::string_view name, bool smooth) {
  const Attribute *uv = find_attribute(mesh, name);
  if (uv != nullptr ? uv->width < 2 || uv->domain == Domain::Constant : name != uv_attribute) {
    return std::nullopt;
  }
  const std::vector<Vector3> normals = smooth ? vertex_normals(mesh) : face_normals(mesh);
  std::vector<TexturedCorner> corners(3 * mesh.triangles.size());
  tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t i) {
    const std::size_t vertex = mesh.triangles[i / 3][i % 3];
    corners[i] = {mesh.positions[vertex], normals[smooth ? vertex : i / 3]};
    if (uv == nullptr) {
      set_globe_coordinates(corners[i]);
      return;
    }
    const std::size_t shared = uv->domain == Domain::Vertex ? vertex : i / 3;
    const std::size_t start = (uv->domain == Domain::Corner ? i : shared) * uv->width;
    corners[i].u = uv->values[start];
    corners[i].v = uv->values[start + 1];
  });
  return Attribute{"", Domain::Corner, 4, compute_tangents(corners, uv == nullptr)};
}

// One number for each element: the mean of `count` of its numbers, from `first` on.
Attribute mean_of(const Attribute &source, Index first, Index count) {
  Attribute result = {"", source.domain, 1};
  result.values.resize(source.values.size() / source.width);
  for (std::size_t i = 0; i < result.values.size(); i++) {
    for (Index component = first; component < first + count; component++) {
      result.values[i] += source.values[i * source.width + component] / static_cast<float>(count);
    }
  }
  return result;
}

std::optional<Attribute> standard_attribute(const Mesh &mesh, std::string_view name, bool smooth) {
  if (name == generated_attribute || name == undisplaced_attribute) {
    return from_vectors(Domain::Vertex, mesh.positions);
  }
  if (name == generated_scale_attribute) {
    return Attribute{"", Domain::Constant, 1, {1}};
  }
  if (name == normal_attribute) {
    return smooth ? from_vectors(Domain::Vertex, vertex_normals(mesh))
                  : from_vectors(Domain::Triangle, face_normals(mesh));
  }
  if (name == pointiness_attribute) {
    return Attribute{"", Domain::Vertex, 1, compute_pointiness(mesh)};
  }
  if (name == island_attribute) {
    return Attribute{"", Domain::Vertex, 1, compute_random_per_island(mesh)};
  }
  if (name == color_attribute) {
    const auto found = std::find_if(mesh.attributes.begin(), mesh.attributes.end(),
                                    [](const Attribute &stored) { return stored.width == 4; });
    return found != mesh.attributes.end() ? std::optional(*found) : std::nullopt;
  }
  return std::nullopt;
}

bool remove_suffix(std::string_view &name, std::string_view suffix) {
  const bool present = name.ends_with(suffix);
  name.remove_suffix(present ? suffix.size() : 0);
  return present;
}

std::optional<Attribute> whole_attribute(const Mesh &mesh, std::string_view name, bool smooth) {
  if (const Attribute *stored = find_attribute(mesh, name)) {
    return *stored;
  }
  name.remove_prefix(name.starts_with(undisplaced_prefix) ? undisplaced_prefix.size() : 0);
  if (mesh.kind != MeshKind::Triangles && name != color_attribute) {
    return attribute_of_curves_or_points(mesh, name);
  }
  return remove_suffix(name, tangent_suffix) ? tangents_of(mesh, name, smooth)
                                             : standard_attribute(mesh, name, smooth);
}

} // namespace

// As in Cycles, each face around a vertex counts the same.
std::vector<Vector3> vertex_normals(std::span<const std::array<Index, 3>> triangles,
                                    std::span<const Vector3> positions,
                                    std::vector<Vector3> normals) {
  normals.resize(positions.size());
  std::vector<Vector3> sums;
  if (std::any_of(normals.begin(), normals.end(), kernel::is_zero)) {
    sums.resize(normals.size());
    for (const auto &triangle : triangles) {
      const Vector3 normal = face_normal(positions, triangle);
      for (const Index vertex : triangle) {
        sums[vertex] += normal;
      }
    }
  }
  for (std::size_t i = 0; i < normals.size(); i++) {
    const Vector3 normal = is_zero(normals[i]) ? sums[i] : normals[i];
    normals[i] = is_zero(normal) ? normal : normalize(normal / max_component(fabs(normal)));
  }
  return normals;
}

std::vector<Vector3> vertex_normals(const Mesh &mesh) {
  return vertex_normals(mesh.triangles, mesh.positions, mesh.normals);
}

const Attribute *find_attribute(const Mesh &mesh, std::string_view name) {
  const auto found = std::find_if(mesh.attributes.begin(), mesh.attributes.end(),
                                  [&](const Attribute &stored) { return stored.name == name; });
  return found != mesh.attributes.end() ? &*found : nullptr;
}

std::optional<Attribute> derive_attribute(const Mesh &mesh, const Object *owner,
                                          std::string_view name, bool smooth) {
  if (const Attribute *stored = find_attribute(mesh, name)) {
    return *stored;
  }
  if (owner != nullptr &&
      (name == instancer_generated_attribute || name == instancer_uv_attribute)) {
    const Vector3 place =
        name == instancer_uv_attribute ? owner->instancer_uv : owner->instancer_generated;
    return from_vectors(Domain::Constant, {place});
  }
  std::string_view stem = name;
  if (remove_suffix(stem, or_one_suffix)) {
    return derive_attribute(mesh, owner, stem, smooth)
        .value_or(Attribute{"", Domain::Constant, 1, {1}});
  }
  if (remove_suffix(stem, alpha_suffix)) {
    const std::optional<Attribute> whole = whole_attribute(mesh, stem, smooth);
    return whole && whole->width == 4 ? mean_of(*whole, 3, 1)
                                      : Attribute{"", Domain::Constant, 1, {1}};
  }
  if (remove_suffix(stem, factor_suffix)) {
    const std::optional<Attribute> whole = whole_attribute(mesh, stem, smooth);
    return whole ? std::optional(mean_of(*whole, 0, whole->width < 3 ? 1 : 3)) : std::nullopt;
  }
  return whole_attribute(mesh, stem, smooth);
}

kernel::uint bind_constant_attributes(std::span<const Attribute> attributes, const Object *owner,
                                      std::span<const std::string> names, kernel::FlatScene &flat) {
  Mesh constants;
  std::ranges::copy_if(attributes, std::back_inserter(constants.attributes),
                       [](const Attribute &stored) { return stored.domain == Domain::Constant; });
  const auto first = static_cast<kernel::uint>(flat.attribute_bindings.size());
  const std::size_t first_value = flat.attribute_values.size();
  for (const std::string &name : names) {
    const std::optional<Attribute> found = derive_attribute(constants, owner, name, false);
    kernel::KernelAttributeBinding &binding = flat.attribute_bindings.emplace_back();
    if (found && found->domain == Domain::Constant) {
      binding = {kernel::ATTRIBUTE_CONSTANT, found->width,
                 static_cast<kernel::uint>(flat.attribute_values.size())};
      std::ranges::copy(found->values, std::back_inserter(flat.attribute_values));
    }
  }
  flat.written.attribute_bindings.note(first, flat.attribute_bindings.size());
  flat.written.attribute_values.note(first_value, flat.attribute_values.size());
  return first;
}

std::string_view attribute_stem(std::string_view name) {
  remove_suffix(name, or_one_suffix);
  if (!remove_suffix(name, alpha_suffix)) {
    remove_suffix(name, factor_suffix);
  }
  return name;
}

bool depends_on_smoothness(std::string_view name) {
  name = attribute_stem(name);
  name.remove_prefix(name.starts_with(undisplaced_prefix) ? undisplaced_prefix.size() : 0);
  return name == normal_attribute || name.ends_with(tangent_suffix);
}

} // namespace tandem::scene
