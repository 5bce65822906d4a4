// Embree's BVH builder, giving a plain tree that can be laid out in any way.
#pragma once

#include "scene/compile/bounds.h"
#include "util/embree.h"

#include <array>
#include <functional>
#include <span>
#include <stop_token>

namespace tandem::scene {

struct BuildNode {
  struct Child {
    Bounds bounds;
    const BuildNode *node = nullptr;
  };
  std::span<Child> children;
  std::span<kernel::uint> items; // In a leaf.
};

struct BuildInput {
  kernel::uint item_count = 0;
  std::function<Bounds(kernel::uint item)> bounds_of;
  // If set, the items are triangles: leaves hold several, and spatial splits may cut them.
  std::function<std::array<kernel::float3, 3>(kernel::uint item)> corners_of;
};

// Owns the nodes of one tree.
class BuildTree {
public:
  // There must be an item. Throws util::Cancelled when stopped.
  BuildTree(RTCDevice device, const BuildInput &input, const std::stop_token &stop);

  [[nodiscard]] const BuildNode::Child &root() const { return root_; }

private:
  util::EmbreeBvh memory_;
  BuildNode::Child root_;
};

} // namespace tandem::scene
