// The CPU's scheduler over the kernel's stages, in one version for each instruction set.
#pragma once

#include "kernel/layout/scene_view.h"

namespace tandem::device {

// Returns the sum of the samples' combined pass.
using PixelKernel = kernel::float4(const kernel::SceneView &scene, kernel::uint pixel,
                                   kernel::uint first_sample, kernel::uint sample_count);

PixelKernel render_pixel_baseline;
PixelKernel render_pixel_avx2;
PixelKernel render_pixel_avx2_plain; // For scenes within FEATURES_PLAIN.

} // namespace tandem::device
