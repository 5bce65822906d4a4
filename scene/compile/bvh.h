// The two-level BVH that OpenCL devices traverse.
#pragma once

#include "kernel/host/flat_scene.h"

#include <stop_token>

namespace tandem::scene {

// Throws util::Cancelled when stopped.
kernel::FlatBvh build_bvh(const kernel::FlatScene &scene, const std::stop_token &stop = {});

} // namespace tandem::scene
