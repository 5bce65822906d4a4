// The trees of points, curves and deforming triangles, whose leaves are in bvh_items.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/compile/bvh/bounds.h"

namespace tandem::scene {

// The tree from `root` to the end of the nodes was built for mid-shutter. Replaces each of its
// nodes by one for each step, fitted to the items there. Returns the bounds of them all.
Bounds refit_for_each_step(const kernel::SceneView &view, const kernel::KernelGeometry &geometry,
                           kernel::uint root, kernel::FlatBvh &bvh);

} // namespace tandem::scene
