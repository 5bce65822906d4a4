// The bones that move a mesh.
#pragma once

#include "scene/import/assimp/helper/nodes.h"
#include "scene/import/skin_weights.h"

namespace tandem::scene::assimp {

struct Skin {
  std::vector<Joint> joints;
  SkinWeights weights;
};

// Vertices that no bone moves follow the mesh's own node.
Skin read_skin(const Source &source, const Nodes &nodes, const aiMesh &mesh, Index node);

} // namespace tandem::scene::assimp
