// The check that a shader's links never lead back to where they came from.
#pragma once

#include "scene/shader/graph.h"

namespace tandem::scene {

// Throws util::Error, which names the nodes, even if the cycle is in a branch that never matters.
void refuse_cycles(const ShaderGraph &graph);

} // namespace tandem::scene
