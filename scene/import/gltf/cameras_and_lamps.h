// Cameras, and the lights of KHR_lights_punctual. Neither takes its node's scale.
#pragma once

#include "scene/import/gltf/hierarchy.h"

namespace tandem::scene::gltf {

// In the order of the file's list of cameras. Each answers to its node's name and to its own.
void read_cameras(Reading &reading, Hierarchy &hierarchy);

void read_lamps(Reading &reading, Hierarchy &hierarchy);

} // namespace tandem::scene::gltf
