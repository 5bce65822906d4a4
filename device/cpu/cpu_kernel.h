// The CPU's scheduler over the kernel's stages, in one version for each instruction set.
#pragma once

#include "kernel/layout/scene_view.h"

namespace tandem::device {

// Those that most models and many scenes keep to.
inline constexpr kernel::uint common_features =
    kernel::uint{kernel::FEATURES_PLAIN} | kernel::FEATURE_LIGHT_TREE | kernel::FEATURE_PORTALS |
    kernel::FEATURE_CAMERAS | kernel::FEATURE_MATH_NODES | kernel::FEATURE_SURFACE_NODES |
    kernel::FEATURE_LAYERS | kernel::FEATURE_PATH_STATE | kernel::FEATURE_VISIBILITY;

// Adds the samples to `channels`, which holds the pixel's passes.
using PixelKernel = void(const kernel::SceneView &scene, kernel::uint pixel,
                         kernel::uint first_sample, kernel::uint sample_count, float *channels);

PixelKernel render_pixel_baseline;
PixelKernel render_pixel_avx2;
PixelKernel render_pixel_avx2_common; // For scenes within `common_features`.

} // namespace tandem::device
