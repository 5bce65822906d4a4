// Places the meshes of the nodes that are shown.
#pragma once

#include "scene/import/gltf/hierarchy.h"

namespace tandem::scene::gltf {

// Nodes share a mesh unless they deform it in different ways. Deformers are yet to be applied.
void read_objects(Reading &reading, Hierarchy &hierarchy);

} // namespace tandem::scene::gltf
