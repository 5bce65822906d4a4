// The kernel's interpreter, for the compiler's own use. It is large, so it is compiled just once.
#pragma once

#include "kernel/geometry/shading_point.h"

namespace tandem::scene {

// `words` are an opcode and its operands.
void run_pure_instruction(const kernel::uint *words, float *stack);

kernel::float3 emission_at(const kernel::SceneView &view, const kernel::ShadingPoint &point);

// A shader may answer each kind of ray differently; extinction_at() can pose as this many.
inline constexpr kernel::uint ray_poses = 8;

// Of the volume's densest channel.
float extinction_at(const kernel::SceneView &view, kernel::uint volume, kernel::float3 position,
                    kernel::uint pose);

} // namespace tandem::scene
