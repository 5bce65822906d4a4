// The colour of a hot body, at a luminance of one.
#pragma once

#include "scene/shader/node_compiler.h"

namespace tandem::scene {

// The temperature is in kelvin.
SvmVector emit_blackbody(NodeCompiler &node, SvmFloat temperature);

} // namespace tandem::scene
