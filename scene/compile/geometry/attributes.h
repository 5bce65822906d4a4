// The attributes that shaders can ask a mesh for without its storing them.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/mesh.h"

#include <optional>
#include <span>

namespace tandem::scene {

// Of unit length or zero: the mesh's own, and where it has none, those of the faces around.
std::vector<Vector3> vertex_normals(const Mesh &mesh);
std::vector<Vector3> vertex_normals(std::span<const std::array<Index, 3>> triangles,
                                    std::span<const Vector3> positions,
                                    std::vector<Vector3> normals);

// Null if the mesh stores none of that name.
const Attribute *find_attribute(const Mesh &mesh, std::string_view name);

// A copy of a stored attribute, or one of the derived ones that scene/model/mesh.h names, for
// triangles that are shaded smooth or flat. Nothing for any other name, or if what it derives from
// is missing. An instanced mesh has no `owner`.
std::optional<Attribute> derive_attribute(const Mesh &mesh, const Object *owner,
                                          std::string_view name, bool smooth);

// For a volume or a lamp, whose shader reads `names`. Appends to the attributes that the geometry
// has written, and returns the first binding.
kernel::uint bind_constant_attributes(std::span<const Attribute> attributes, const Object *owner,
                                      std::span<const std::string> names, kernel::FlatScene &flat);

// The name without an ending that asks for a part of the attribute.
std::string_view attribute_stem(std::string_view name);

// Whether derive_attribute() minds how the triangles are shaded.
bool depends_on_smoothness(std::string_view name);

} // namespace tandem::scene
