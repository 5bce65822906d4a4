// Changes single triangles of a mesh, and leaves their neighbours as they are.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene {

struct FaceEdit {
  float lift = 0;       // Along its normal, in the mesh's units.
  bool is_twin = false; // It may share vertices with its reverse, so their normals may not fit.
  bool is_one_sided = false; // No ray meets its back.
  bool is_dropped = false;
};

// `edits` are by mesh and triangle, and empty for a mesh that stays. Triangles keep their numbers;
// vertices, slots and shaders are appended.
void edit_faces(Scene &scene, const std::vector<std::vector<FaceEdit>> &edits);

} // namespace tandem::scene
