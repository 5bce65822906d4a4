// Meters the light of a scene's own lamps and emissive faces. Each point of a path resamples a few
// of them, and casts one shadow ray (Talbot et al. 2005).
#pragma once

#include "scene/stage/light_meter.h"

namespace tandem::scene {

// A reading for each of the meter's paths.
std::vector<float> under_own_light(const Scene &scene, const LightMeter &meter);

// Their mean, with none counting for more than `limit`, so that a bright spot does not make up for
// a dark picture.
float limited_mean(const std::vector<float> &readings, float limit);

// Whether the picture is too dark even if whoever placed its camera meant most of it to be.
bool is_dim(const std::vector<float> &readings);

} // namespace tandem::scene
