// Cameras and lamps, from Assimp's scene.
#pragma once

#include "scene/import/assimp/helper/nodes.h"
#include "scene/import/model_lamps.h"

namespace tandem::scene::assimp {

// Both hang on the rig.
void add_cameras(const Source &source, const Nodes &nodes, Scene &scene);
Dimming add_lamps(const Source &source, const Nodes &nodes, Scene &scene);

} // namespace tandem::scene::assimp
