// Functions that are given as lists of samples.
#pragma once

#include "scene/shader/node_compiler.h"

#include <vector>

namespace tandem::scene {

// `samples` holds three numbers for each of one or more evenly spaced positions from 0 to 1. Each
// component of `position` looks up its own channel. The shape is one of kernel::CURVE_*.
SvmVector emit_curves(NodeCompiler &node, const std::vector<float> &samples, kernel::uint shape,
                      SvmVector position);

} // namespace tandem::scene
