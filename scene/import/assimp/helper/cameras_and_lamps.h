#pragma once

#include "scene/import/assimp/helper/objects.h"

namespace tandem::scene::assimp {

void add_cameras(const Source &source, const Nodes &nodes, Scene &scene);
void add_lamps(const Source &source, const Nodes &nodes, const Extent &extent, Scene &scene);

} // namespace tandem::scene::assimp
