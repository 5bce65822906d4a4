// Finds the suns of the sky textures in the world's shader, however their vectors are mapped.
#pragma once

#include "kernel/host/flat_scene.h"

#include <vector>

namespace tandem::scene {

// Records of suns that have only a direction and a cone, which is a little wider than the disc.
// A sun that is missed is still seen by rays, so it is only noisier.
std::vector<kernel::KernelLamp> find_sky_suns(const kernel::FlatScene &flat);

} // namespace tandem::scene
