// The shading normal that a shader's output asks for.
#pragma once

#include "scene/shader/node_compiler.h"

namespace tandem::scene {

// Moves the output node to a viewpoint with the normal that its inputs "normal" and, `with_bump`,
// "displacement" give, if either is linked.
void apply_output_normal(NodeCompiler &output, bool with_bump);

} // namespace tandem::scene
