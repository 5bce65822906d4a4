// Morph targets and skins.
#pragma once

#include "scene/import/gltf/hierarchy.h"
#include "scene/import/gltf/mesh_reader.h"

namespace tandem::scene::gltf {

// Whether a skin could move any of the mesh.
bool has_joints(const Json &mesh);

// These two also see to it that `rest` has all that they change.

// With weights that never change, the targets that have none are left empty.
void read_morph_targets(Reading &reading, const JoinedMesh &joined,
                        const std::vector<float> *fixed_weights, Deformer &deformer);

// Vertices that have no weights move with the node. Triangles that the joints mirror are turned
// over.
void read_skin(Reading &reading, Hierarchy &hierarchy, std::size_t node, JoinedMesh &joined,
               Deformer &deformer);

} // namespace tandem::scene::gltf
