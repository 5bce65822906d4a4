// Morph targets and skins.
#pragma once

#include "scene/import/gltf/hierarchy.h"
#include "scene/import/gltf/mesh_reader.h"

namespace tandem::scene::gltf {

// These two also see to it that `rest` has all that they change.

void read_morph_targets(Reading &reading, const JoinedMesh &joined, Deformer &deformer);

// Vertices that have no weights move with the node.
void read_skin(Reading &reading, Hierarchy &hierarchy, std::size_t node, const JoinedMesh &joined,
               Deformer &deformer);

} // namespace tandem::scene::gltf
