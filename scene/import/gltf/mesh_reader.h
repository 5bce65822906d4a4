// Makes one mesh of all the primitives of a glTF mesh.
#pragma once

#include "scene/import/gltf/primitive.h"

namespace tandem::scene::gltf {

struct JoinedMesh {
  Mesh mesh;
  std::vector<Primitive> primitives; // Those with triangles.
};

class MeshReader {
public:
  explicit MeshReader(Reading &reading) : reading_(reading) {}

  // Only the vertices that a primitive's triangles use are taken.
  JoinedMesh read(const Json &description, bool has_instance_colors);

private:
  std::vector<Primitive> read_primitives(const Json &description);
  void add_triangles(Primitive &primitive, bool shares_vertices, Mesh &mesh);
  void assign_slots(const std::vector<Primitive> &primitives, Mesh &mesh);

  Reading &reading_;
  // For each vertex of a primitive, that of the mesh. Kept empty between primitives, as there may
  // be many that each use a little of one large accessor.
  std::vector<Index> new_indices_;
};

} // namespace tandem::scene::gltf
