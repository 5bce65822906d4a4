// The kernel's interpreter, for the compiler's own use. It is large, so it is compiled just once.
#pragma once

#include "kernel/closure/lobe.h"
#include "kernel/geometry/shading_point.h"

namespace tandem::scene {

// `words` are an opcode and its operands.
void run_pure_instruction(const kernel::uint *words, float *stack);

kernel::float3 emission_at(const kernel::SceneView &view, const kernel::ShadingPoint &point);

kernel::float3 color_at(const kernel::SceneView &view, const kernel::ShadingPoint &point,
                        kernel::uint program);

// Runs the surface's shader, and samples its BSDF. A volume's bare boundary is transparent.
kernel::BsdfSample scatter_at(const kernel::SceneView &view, const kernel::ShadingPoint &point,
                              kernel::float3 random);

// A shader may answer each kind of ray differently; extinction_at() can pose as this many.
inline constexpr kernel::uint ray_poses = 8;

// Of the volume's densest channel.
float extinction_at(const kernel::SceneView &view, kernel::uint volume, kernel::float3 position,
                    kernel::uint pose);

} // namespace tandem::scene
