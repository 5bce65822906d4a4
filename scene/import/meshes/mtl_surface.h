// What the numbers of an MTL material mean for a Principled BSDF.
#pragma once

#include "scene/import/meshes/mtl.h"
#include "scene/shader/graph.h"

namespace tandem::scene {

// Sets the node's inputs, as if the material's textures were missing. Returns its base colour.
Vector3 set_mtl_surface(const MtlMaterial &material, ShaderGraph &graph, NodeId surface);

} // namespace tandem::scene
