// What the geometry node tells about a mesh's shape. Each gives one number for each vertex.
#pragma once

#include "scene/model/mesh.h"

namespace tandem::scene {

// One half where the mesh is flat, more on ridges and less in creases.
std::vector<float> compute_pointiness(const Mesh &mesh);

// From 0 to 1, and the same for vertices that edges connect.
std::vector<float> compute_random_per_island(const Mesh &mesh);

} // namespace tandem::scene
