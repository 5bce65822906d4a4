// Open Image Denoise runs in a process of its own, because it brings its own oneTBB and C++
// library, which cannot share a process with ours. Failures are util::Error.
#pragma once

#include "render/output/layers.h"

namespace tandem::render {

void check_denoiser();

// As layers_of(), with the picture and the shadow catcher's pass denoised, and the noisy picture
// last. Throws util::Cancelled once `should_stop`, if there is one, returns true.
std::vector<Layer> denoise_layers(const Film &film, int threads,
                                  const std::function<bool()> &should_stop);

} // namespace tandem::render
