// Pixel filters, with the shapes and widths of Cycles.
#pragma once

#include "scene/model/camera.h"

#include <vector>

namespace tandem::scene {

// In pixels, from one end of the filter to the other.
float filter_extent(const Film &film);

// The points that cut the filter into FILTER_STEPS parts of equal weight, with its ends at 0 and 1.
std::vector<float> filter_quantiles(Filter filter);

} // namespace tandem::scene
