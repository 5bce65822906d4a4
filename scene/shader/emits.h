// Whether a shader's graph can give off light.
#pragma once

#include "scene/shader/graph.h"

namespace tandem::scene {

// Whether any node of the graph gives light, used or not.
bool may_emit(const ShaderGraph &graph);

} // namespace tandem::scene
