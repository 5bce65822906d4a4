// Morphing and skinning.
#pragma once

#include "scene/model/rig.h"

#include <span>

namespace tandem::scene {

// Takes the places of all bones in the world. The deformer must be valid for the mesh.
void deform(const Deformer &deformer, std::span<const float> morph_weights,
            std::span<const Matrix> bones, Mesh &mesh);

} // namespace tandem::scene
