// One tree's primitives as Embree's, which reads our arrays in place.
#pragma once

#include "kernel/host/flat_scene.h"
#include "util/embree.h"

namespace tandem::device {

// Not yet committed. Null if the tree is empty.
util::EmbreeGeometry share_with_embree(RTCDevice device, const kernel::FlatScene &scene,
                                       const kernel::KernelTree &tree);

} // namespace tandem::device
