// What Assimp would lose from a Collada file, or crash on.
#pragma once

#include "scene/import/assimp/helper/collada_nodes.h"

namespace tandem::scene::assimp {

struct ColladaFacts {
  Matrix axes; // From the file's to ours.
  // With no transform but an orthographic one's scale. Assimp's camera has its position in this
  // list as its near clipping distance.
  std::vector<NamedCamera> lenses;
  std::map<std::string, NodeFacts> nodes;
  std::map<std::string, Point> mesh_origins; // See prepare_meshes().
};

// Checks the XML and its nodes, and rewrites the text for Assimp.
ColladaFacts prepare_collada(std::string &text, const util::Place &place, util::Log &log);

} // namespace tandem::scene::assimp
