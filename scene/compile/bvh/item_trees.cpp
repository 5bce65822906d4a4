#include "scene/compile/bvh/item_trees.h"

#include "kernel/host/item_bounds.h"
#include "scene/compile/bvh/bvh_builder.h"

#include <oneapi/tbb/parallel_for.h>

#include <bit>

namespace tandem::scene {
namespace {

using kernel::uint;

class Refit {
public:
  Refit(const kernel::SceneView &view, const kernel::KernelGeometry &geometry, uint root,
        kernel::FlatBvh &bvh)
      : view_(view), geometry_(geometry), root_(root), bvh_(bvh),
        still_(bvh.bvh_nodes.begin() + root, bvh.bvh_nodes.end()) {
    const std::size_t end = root + still_.size() * (geometry.steps + 1);
    if (end > BVH_LINK_INDEX_MASK) {
      throw util::Error("the scene's deforming meshes need a BVH of more than 2^30 nodes");
    }
    bvh.bvh_nodes.resize(end);
  }

  // Threads share the top few levels.
  Bounds fit(uint link, uint step, int depth = 0) {
    Bounds all;
    if (link >= BVH_LINK_ITEMS) {
      for (uint i = link & BVH_LINK_INDEX_MASK, entry = 0; (entry & BVH_ENTRY_LAST) == 0; i++) {
        entry = bvh_.bvh_items[i];
        all.grow(item_bounds(view_, geometry_, entry & ~BVH_ENTRY_LAST, step));
      }
      return all;
    }
    auto links = std::bit_cast<std::array<uint, BVH_WIDTH>>(still_[link - root_].links);
    const std::size_t count = std::ranges::find(links, BVH_LINK_END) - links.begin();
    std::array<Bounds, BVH_WIDTH> boxes;
    const auto fit_child = [&](std::size_t i) {
      boxes[i] = fit(links[i], step, depth + 1);
      links[i] = links[i] < BVH_LINK_ITEMS ? place_of(links[i]) : links[i];
    };
    if (depth < 3) {
      tbb::parallel_for(std::size_t{0}, count, fit_child);
    }
    for (std::size_t i = 0; i < count; i++) {
      if (depth >= 3) {
        fit_child(i);
      }
      all.grow(boxes[i]);
    }
    kernel::KernelBvhNode &node = bvh_.bvh_nodes[place_of(link) + step];
    node = node_around(std::span(boxes).first(count));
    node.links = std::bit_cast<kernel::uint4>(links);
    return all;
  }

private:
  [[nodiscard]] uint place_of(uint link) const {
    return root_ + (link - root_) * (geometry_.steps + 1);
  }

  const kernel::SceneView &view_;
  const kernel::KernelGeometry &geometry_;
  uint root_;
  kernel::FlatBvh &bvh_;
  std::vector<kernel::KernelBvhNode> still_;
};

} // namespace

Bounds refit_for_each_step(const kernel::SceneView &view, const kernel::KernelGeometry &geometry,
                           uint root, kernel::FlatBvh &bvh) {
  const bool is_leaf = root >= BVH_LINK_ITEMS;
  Refit refit(view, geometry, is_leaf ? static_cast<uint>(bvh.bvh_nodes.size()) : root, bvh);
  Bounds all;
  for (uint step = 0; step <= geometry.steps; step++) {
    all.grow(refit.fit(root, step));
  }
  return all;
}

} // namespace tandem::scene
