// Finds the objects whose mesh lights are all exactly where another's are, by hashing their places.
// A bounce ray would hit only one of the two, so MIS must leave them to light samples.
#pragma once

#include "scene/compile/lights/mesh_lights.h"

namespace tandem::scene {

// Those that need OBJECT_TWIN_EMITTER.
std::vector<kernel::uint> find_twin_emitters(const MeshLights &lights,
                                             const kernel::FlatScene &flat);

} // namespace tandem::scene
