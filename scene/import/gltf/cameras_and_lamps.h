// Cameras, and the lights of KHR_lights_punctual. Neither takes its node's scale.
#pragma once

#include "scene/import/gltf/hierarchy.h"

namespace tandem::scene::gltf {

// In the order of the file's list of cameras. Each has its node's name, or else its own.
void read_cameras(Reading &reading, Hierarchy &hierarchy);

void read_lamps(Reading &reading, Hierarchy &hierarchy);

} // namespace tandem::scene::gltf
