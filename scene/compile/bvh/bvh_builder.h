// Embree's BVH builder, giving a tree that is still to be laid out in an array.
#pragma once

#include "kernel/host/bvh_quality.h"
#include "scene/compile/bvh/bounds.h"
#include "util/embree.h"

#include <array>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

namespace tandem::scene {

struct BuildInput {
  kernel::uint item_count = 0;
  std::function<Bounds(kernel::uint item)> bounds_of;
  // If set, the items are triangles, and spatial splits may cut them.
  std::function<std::array<kernel::float3, 3>(kernel::uint item)> corners_of;
  kernel::BvhQuality quality = kernel::BvhQuality::Usual; // High is only for triangles.
  kernel::uint max_leaf_size = 1;
};

// A node around up to BVH_WIDTH boxes, whose links all say BVH_LINK_END.
kernel::KernelBvhNode node_around(std::span<const Bounds> boxes);

class BuildTree {
public:
  // Returns the link to a leaf with these items.
  using LeafWriter = std::function<kernel::uint(std::span<const kernel::uint> items)>;

  // There must be an item. Throws util::Cancelled when stopped.
  BuildTree(RTCDevice device, const BuildInput &input, const std::stop_token &stop);

  [[nodiscard]] const Bounds &bounds() const { return bounds_; }
  // Depth first, so that a subtree is contiguous in memory. Returns the link to the root.
  kernel::uint append_to(std::vector<kernel::KernelBvhNode> &nodes,
                         const LeafWriter &write_leaf) const;

private:
  util::EmbreeBvh memory_;
  Bounds bounds_;
  const void *root_ = nullptr;
};

} // namespace tandem::scene
