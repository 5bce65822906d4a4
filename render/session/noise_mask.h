// Adaptive sampling: which pixels are still noisy.
#pragma once

#include "render/film/film.h"

namespace tandem::render {

// Sets the film's `mask` from its `half`. The threshold means what it does in Blender.
void mask_quiet_pixels(Film &film, float threshold);

} // namespace tandem::render
