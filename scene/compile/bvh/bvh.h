// The two-level BVH that OpenCL devices traverse.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/compile/bvh/bounds.h"

#include <stop_token>

namespace tandem::scene {

// Keeps the trees of meshes from one state of a scene to the next.
class UpdatedBvh {
public:
  // Builds the trees whose revisions have changed, and the top level. Throws util::Cancelled when
  // stopped.
  void update(const kernel::FlatScene &scene, const std::stop_token &stop = {});

  [[nodiscard]] const kernel::FlatBvh &flat() const { return bvh_; }
  [[nodiscard]] kernel::FlatBvh take() && { return std::move(bvh_); }

private:
  struct Built {
    std::size_t tree;
    kernel::uint revision;
    Bounds bounds;
    kernel::uint link;
    // The sizes of the arrays with this tree in them.
    std::size_t nodes;
    std::size_t leaves;
  };

  kernel::FlatBvh bvh_;
  std::vector<Built> built_; // In the order of the arrays.
};

// Just once.
kernel::FlatBvh build_bvh(const kernel::FlatScene &scene, const std::stop_token &stop = {});

} // namespace tandem::scene
