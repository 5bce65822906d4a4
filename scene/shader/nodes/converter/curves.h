// Functions that are given as lists of samples.
#pragma once

#include "scene/shader/node_compiler.h"

#include <vector>

namespace tandem::scene {

// `samples` are at one or more evenly spaced positions from 0 to 1. The shape is one of
// kernel::CURVE_*.
SvmFloat emit_curve(NodeCompiler &node, const std::vector<float> &samples, kernel::uint shape,
                    SvmFloat position);

// `samples` holds three numbers for each position. Each component of `position` looks up its own
// channel.
SvmVector emit_curves(NodeCompiler &node, const std::vector<float> &samples, kernel::uint shape,
                      SvmVector position);

} // namespace tandem::scene
