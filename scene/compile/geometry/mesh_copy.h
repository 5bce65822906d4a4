// One copy of a mesh in the flat arrays: in world space if it is merged, else in its own.
#pragma once

#include "scene/compile/geometry/object_attributes.h"
#include "scene/compile/geometry/vertices.h"
#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// Where a copy is, and what was found in writing it.
struct CopyPlace {
  kernel::IndexRange vertices, triangles, segments, parts, bindings, values;
  Revision tree_revision = 0;
  kernel::Bounds bounds;
  kernel::KernelGeometry geometry{};
};

struct MeshCopy : CopyPlace {
  Id id = 0; // Of its object if it is merged, else of the mesh.
  Id mesh_id = 0;
  Index mesh = 0;
  Revision mesh_revision = 0;
  Matrix transform;
  Index object = NO_INDEX; // Into flat.objects, if it is merged.
  Index owner = NO_INDEX;  // The scene's only object that uses it.
  // Of what its attributes and flags depend on besides: its shaders, and its owner.
  Revision shading_revision = 0;
  std::array<float, 6> instancer_place{};

  [[nodiscard]] bool is_merged() const { return object != NO_INDEX; }
  [[nodiscard]] bool has_room_for(const Mesh &source) const;
};

// Gives it room at the end of vertices, triangles, segments and parts, which it does not yet
// resize.
void place_after(const CopyPlace &last, const Mesh &mesh, MeshCopy &copy);

// Its vertices, primitives and bounds. Any number of copies may be written at once, so the caller
// notes the writes.
void write_shape(const Mesh &mesh, MeshCopy &copy, kernel::FlatScene &flat);

// Where a copy's attributes come from.
struct ShadedMesh {
  const Mesh &mesh;
  const Object *owner; // Null unless just one object uses the copy.
  const ObjectAttributes &object_attributes;
};

// Its parts, and the attributes that their shaders read: where they were if they fit there, else
// at the end.
void write_shading(const ShadedMesh &shaded, const std::vector<ShaderFacts> &shaders,
                   MeshCopy &copy, kernel::FlatScene &flat);

// Leaves nothing of it that a ray could hit, or that names a shader.
void retire(const MeshCopy &copy, kernel::FlatScene &flat);

} // namespace tandem::scene
