// One tree's primitives as Embree's, which reads our arrays in place, or as boxes.
#pragma once

#include "kernel/host/flat_scene.h"
#include "util/embree.h"

namespace tandem::device {

// Not yet committed. Null if the tree is empty.
util::EmbreeGeometry share_with_embree(RTCDevice device, const kernel::FlatScene &scene,
                                       const kernel::KernelTree &tree);

// Points, or segments of curves.
struct BoxedPrimitives {
  const kernel::SceneView &view;
  const kernel::KernelGeometry &geometry;
};

// Not yet committed. Each box holds all of a primitive's motion. `primitives` must last until the
// scene is committed.
util::EmbreeGeometry boxes_for_embree(RTCDevice device, const BoxedPrimitives &primitives,
                                      RTCIntersectFunctionN intersect,
                                      RTCOccludedFunctionN occlude);

} // namespace tandem::device
