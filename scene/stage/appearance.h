// How a model's materials look to the camera, shadows aside.
#pragma once

#include "scene/stage/light_meter.h"

namespace tandem::scene {

// A factor on the backdrop as the camera sees it: one, unless much of the model would have nearly
// its colour. Both skies are in the world's axes. Textured faces are taken to stand out.
float backdrop_gain(const Scene &scene, const LightMeter &meter, const Sky &light,
                    const Sky &backdrop);

// How bright the model is under lamps, beside the meter's matt grey; at most one. Polished metal
// shows only a few highlights. This decodes the images that are seen.
float relative_brightness(const Scene &scene, const LightMeter &meter);

} // namespace tandem::scene
