// The two-level BVH that OpenCL devices traverse: a bottom level (BLAS) for each tree of
// primitives, and a top level (TLAS) over the instances. Embree builds each, by the surface area
// heuristic.
#pragma once

#include "kernel/host/bvh_quality.h"
#include "kernel/host/flat_scene.h"
#include "scene/compile/bvh/bounds.h"

#include <stop_token>

namespace tandem::scene {

// Keeps the bottom levels from one state of a scene to the next.
class UpdatedBvh {
public:
  // Builds the trees whose revisions are new, and the top level, unless the scene's placement is
  // the one that it last saw; or all of them, for another quality. Low counts as medium.
  // Throws util::Cancelled when stopped.
  void update(const kernel::FlatScene &scene, const std::stop_token &stop = {},
              kernel::BvhQuality quality = kernel::BvhQuality::High);

  [[nodiscard]] const kernel::FlatBvh &flat() const { return bvh_; }
  [[nodiscard]] kernel::FlatBvh take() && { return std::move(bvh_); }

private:
  struct Built {
    kernel::Revision revision;
    Bounds bounds;
    kernel::uint link;
    kernel::IndexRange nodes;
    kernel::IndexRange leaves;
    kernel::IndexRange items;
  };

  void close_gaps();

  kernel::FlatBvh bvh_;
  std::vector<Built> built_; // In the order of the arrays.
  kernel::Revision placement_ = 0;
  kernel::BvhQuality quality_ = kernel::BvhQuality::High;
};

// Just once.
kernel::FlatBvh build_bvh(const kernel::FlatScene &scene, const std::stop_token &stop = {});

} // namespace tandem::scene
