// The world as a light.
#pragma once

#include "scene/compile/shaders.h"

namespace tandem::scene {

void append_world_lamp(const World &world, kernel::FlatScene &flat);

// Appends the importance map to the distributions, and the guides to the lamps, which must end with
// the world's. Returns the irradiance that the world gives on average.
double append_world_sampling(const Scene &scene, const ShaderFacts &shader,
                             const std::vector<kernel::KernelLamp> &portals,
                             kernel::FlatScene &flat);

} // namespace tandem::scene
