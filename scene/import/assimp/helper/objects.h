// Meshes, and the objects that place them.
#pragma once

#include "scene/import/assimp/helper/nodes.h"

namespace tandem::scene::assimp {

// The meshes' slots get Assimp's material numbers where shaders belong. Objects hang on the rig,
// and are in place once it is posed.
void add_objects(const Source &source, const Nodes &nodes, Scene &scene);

} // namespace tandem::scene::assimp
