// The CPU's scheduler over the kernel's steps, in one version for each instruction set.
#pragma once

#include "kernel/layout/scene_view.h"

namespace tandem::device {

// Adds the samples to `channels`, which holds the pixel's passes.
using PixelKernel = void(const kernel::SceneView &scene, kernel::uint pixel,
                         kernel::uint first_sample, kernel::uint sample_count, float *channels);

PixelKernel render_pixel_baseline;
PixelKernel render_pixel_avx2;
PixelKernel render_pixel_avx2_common; // For scenes within FEATURES_COMMON.

} // namespace tandem::device
