// What Raycast nodes read of the geometry that they hit.
#pragma once

#include "scene/shader/graph.h"

#include <set>
#include <string>

namespace tandem::scene {

// A ray may hit any mesh, so every shader of the scene must give these the same slots.
std::set<std::string> sampled_attributes(const ShaderGraph &graph);

} // namespace tandem::scene
