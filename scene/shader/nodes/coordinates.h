// The coordinates that texture nodes fall back on.
#pragma once

#include "scene/shader/node_compiler.h"

namespace tandem::scene {

// One of kernel::COORDINATE_*.
SvmVector emit_coordinate(NodeCompiler &node, kernel::uint kind);

SvmVector emit_position(NodeCompiler &node);
SvmVector emit_generated(NodeCompiler &node);
SvmVector emit_uv(NodeCompiler &node);

// The inputs of a texture node: its own, and those that map its coordinates.
std::vector<Socket> texture_inputs(std::vector<Socket> own);

// The input "vector", or `fallback` if that is not linked.
SvmVector texture_vector(NodeCompiler &node, SvmVector (*fallback)(NodeCompiler &));

// The input "normal". If it is not linked it is zero, which the kernel reads as the shading normal.
SvmVector closure_normal(NodeCompiler &node, std::string_view input = "normal");

// The input "tangent", or the surface's own if that is not linked.
SvmVector closure_tangent(NodeCompiler &node);

} // namespace tandem::scene
