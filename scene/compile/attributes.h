// The attributes that shaders can ask a mesh for without its storing them.
#pragma once

#include "scene/model/mesh.h"

#include <optional>

namespace tandem::scene {

// Of unit length or zero: the mesh's own, and where it has none, those of the faces around.
std::vector<Vector3> vertex_normals(const Mesh &mesh);

// Null if the mesh stores none of that name.
const Attribute *find_attribute(const Mesh &mesh, std::string_view name);

// One of the derived attributes that scene/model/mesh.h names, for triangles that are shaded smooth
// or flat. Nothing for any other name, or if what it derives from is missing. An instanced mesh has
// no `owner`.
std::optional<Attribute> derive_attribute(const Mesh &mesh, const Object *owner,
                                          std::string_view name, bool smooth);

// Whether derive_attribute() minds how the triangles are shaded.
bool depends_on_smoothness(std::string_view name);

} // namespace tandem::scene
