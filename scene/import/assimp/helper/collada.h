// What Assimp would lose from a Collada file, or crash on.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene::assimp {

struct ColladaFacts {
  Matrix axes; // From the file's to ours.
  // With no transform but an orthographic one's scale. Assimp's camera has its position in this
  // list as its near clipping distance.
  std::vector<NamedCamera> lenses;
};

// Checks the XML and its nodes, and rewrites the text for Assimp.
ColladaFacts prepare_collada(std::string &text, const util::Place &place);

} // namespace tandem::scene::assimp
