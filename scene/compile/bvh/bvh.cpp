#include "scene/compile/bvh/bvh.h"

#include "kernel/host/item_bounds.h"
#include "scene/compile/bvh/bvh_builder.h"
#include "scene/compile/bvh/item_trees.h"

#include <algorithm>
#include <map>
#include <utility>

namespace tandem::scene {
namespace {

using kernel::float3;
using kernel::uint;

constexpr uint max_leaf_size = 4;

struct Subtree {
  Bounds bounds;
  uint link = BVH_LINK_END;
};

class BvhWriter {
public:
  BvhWriter(const kernel::FlatScene &scene, const std::stop_token &stop, kernel::FlatBvh &bvh)
      : scene_(scene), stop_(stop), device_(util::new_embree_device()), bvh_(bvh) {}

  Subtree write_mesh(const kernel::KernelTree &tree, kernel::BvhQuality quality) {
    if (!tree.is_plain()) {
      return write_item_tree(tree.geometry);
    }
    return tree.triangle_count > 0 ? write_triangle_tree(tree, quality) : Subtree{};
  }

  void write_root(const std::vector<Subtree> &trees) {
    bvh_.bvh_roots.clear();
    for (const Subtree &tree : trees) {
      bvh_.bvh_roots.push_back(tree.link);
    }
    const Subtree root = write_top_level(trees);
    // Traversal starts at node 0, so a lone leaf gets a node that leads to it.
    if (root.link < BVH_LINK_ITEMS) {
      bvh_.bvh_nodes[0] = bvh_.bvh_nodes[root.link];
    } else {
      bvh_.bvh_nodes[0] = node_around({&root.bounds, 1});
      bvh_.bvh_nodes[0].links.x = root.link;
    }
  }

private:
  Subtree write_tree(const BuildInput &input, const BuildTree::LeafWriter &write_leaf) {
    const BuildTree built(device_.get(), input, stop_);
    return {built.bounds(), built.append_to(bvh_.bvh_nodes, write_leaf)};
  }

  [[nodiscard]] std::array<float3, 3> corners(uint index) const {
    const kernel::KernelTriangle &triangle = scene_.triangles[index];
    return {unpack3(scene_.vertices[triangle.a].position),
            unpack3(scene_.vertices[triangle.b].position),
            unpack3(scene_.vertices[triangle.c].position)};
  }

  // Returns where it starts.
  static uint append_leaf(std::vector<uint> &entries, uint first, std::span<const uint> items) {
    const auto start = static_cast<uint>(entries.size());
    for (const uint item : items) {
      entries.push_back(first + item);
    }
    entries.back() |= BVH_ENTRY_LAST;
    return start;
  }

  Subtree write_item_tree(const kernel::KernelGeometry &geometry) {
    const std::size_t count = std::size_t{geometry.count} << geometry.piece_bits;
    if (bvh_.bvh_items.size() + count > BVH_LINK_INDEX_MASK) {
      throw util::Error("the scene has more than 2^30 points and pieces of curves");
    }
    const kernel::SceneView view = view_of(scene_);
    const BuildInput input = {
        .item_count = static_cast<uint>(count),
        .bounds_of = [&](uint item) { return item_bounds(view, geometry, item); },
        .max_leaf_size = max_leaf_size};
    Subtree tree = write_tree(input, [&](std::span<const uint> items) {
      return BVH_LINK_ITEMS | append_leaf(bvh_.bvh_items, 0, items);
    });
    if (geometry.steps > 0) {
      tree.bounds = refit_for_each_step(view, geometry, tree.link, bvh_);
    }
    return tree;
  }

  Subtree write_triangle_tree(const kernel::KernelTree &tree, kernel::BvhQuality quality) {
    const auto corners_of = [&](uint item) { return corners(tree.first_triangle + item); };
    const auto bounds_of = [&](uint item) {
      Bounds bounds;
      for (const float3 corner : corners_of(item)) {
        bounds.grow(corner);
      }
      return bounds;
    };
    return write_tree({tree.triangle_count, bounds_of, corners_of, quality, max_leaf_size},
                      [&](std::span<const uint> items) {
                        return BVH_LINK_TRIANGLES |
                               append_leaf(bvh_.bvh_triangles, tree.first_triangle, items);
                      });
  }

  // The merged tree hangs in the top level as it is, so rays need no transform to enter it.
  Subtree write_top_level(const std::vector<Subtree> &trees) {
    std::vector<uint> entries; // Objects, or NO_INDEX for the merged tree.
    if (trees[0].link != BVH_LINK_END) {
      entries.push_back(NO_INDEX);
    }
    for (uint i = 0; i < scene_.objects.size(); i++) {
      if (scene_.objects[i].tree != NO_INDEX) {
        entries.push_back(i);
      }
    }
    const auto bounds_of = [&](uint item) {
      if (entries[item] == NO_INDEX) {
        return trees[0].bounds;
      }
      const kernel::KernelObject &object = scene_.objects[entries[item]];
      return trees[object.tree].bounds.swept(object, scene_.motions.data());
    };
    const auto link_to = [&](uint item) {
      return entries[item] == NO_INDEX ? trees[0].link : BVH_LINK_INSTANCE | entries[item];
    };
    if (entries.size() <= 1) {
      return entries.empty() ? Subtree{{{}, {}}, BVH_LINK_END} : Subtree{bounds_of(0), link_to(0)};
    }
    return write_tree({static_cast<uint>(entries.size()), bounds_of},
                      [&](std::span<const uint> items) { return link_to(items[0]); });
  }

  const kernel::FlatScene &scene_;
  const std::stop_token &stop_;
  util::EmbreeDevice device_;
  kernel::FlatBvh &bvh_;
};

} // namespace

// Node 0 is the root's, so the trees start at 1.
void UpdatedBvh::close_gaps() {
  std::size_t nodes = 1;
  std::size_t leaves = 0;
  std::size_t items = 0;
  for (Built &built : built_) {
    const auto nodes_moved = static_cast<uint>(built.nodes.first - nodes);
    const auto leaves_moved = static_cast<uint>(built.leaves.first - leaves);
    const auto items_moved = static_cast<uint>(built.items.first - items);
    const auto moved = [&](uint link) {
      return link - (link == BVH_LINK_END        ? 0
                     : link < BVH_LINK_ITEMS     ? nodes_moved
                     : link < BVH_LINK_TRIANGLES ? items_moved
                                                 : leaves_moved);
    };
    for (std::size_t i = built.nodes.first; i < built.nodes.end; i++) {
      kernel::uint4 &links = (bvh_.bvh_nodes[i - nodes_moved] = bvh_.bvh_nodes[i]).links;
      links = {moved(links.x), moved(links.y), moved(links.z), moved(links.w)};
    }
    for (std::size_t i = built.leaves.first; i < built.leaves.end; i++) {
      bvh_.bvh_triangles[i - leaves_moved] = bvh_.bvh_triangles[i];
    }
    for (std::size_t i = built.items.first; i < built.items.end; i++) {
      bvh_.bvh_items[i - items_moved] = bvh_.bvh_items[i];
    }
    built.link = moved(built.link);
    built.items = {items, built.items.end - items_moved};
    items = built.items.end;
    built.nodes = {nodes, built.nodes.end - nodes_moved};
    built.leaves = {leaves, built.leaves.end - leaves_moved};
    nodes = built.nodes.end;
    leaves = built.leaves.end;
  }
  bvh_.written.bvh_nodes.note_all();
  bvh_.written.bvh_triangles.note_all();
  bvh_.written.bvh_items.note_all();
}

// New trees go at the end, where one that keeps changing leaves no gap.
void UpdatedBvh::update(const kernel::FlatScene &scene, const std::stop_token &stop,
                        kernel::BvhQuality quality) {
  if (std::exchange(quality_, quality) != quality) {
    built_.clear();
  } else if (placement_ == scene.placement && !bvh_.bvh_nodes.empty()) {
    return;
  }
  placement_ = 0;
  std::map<kernel::Revision, std::size_t> wanted;
  for (std::size_t i = 0; i < scene.trees.size(); i++) {
    wanted[scene.trees[i].revision] = i;
  }
  std::erase_if(built_, [&](const Built &built) { return !wanted.contains(built.revision); });
  std::size_t live_leaves = 0;
  std::vector<bool> is_built(scene.trees.size());
  for (const Built &built : built_) {
    live_leaves += built.leaves.end - built.leaves.first + built.items.end - built.items.first;
    is_built[wanted[built.revision]] = true;
  }
  if (!built_.empty() &&
      built_.back().leaves.end + built_.back().items.end > live_leaves + live_leaves / 4) {
    close_gaps();
  }
  bvh_.bvh_nodes.resize(built_.empty() ? 1 : built_.back().nodes.end);
  bvh_.bvh_triangles.resize(built_.empty() ? 0 : built_.back().leaves.end);
  bvh_.bvh_items.resize(built_.empty() ? 0 : built_.back().items.end);

  BvhWriter writer(scene, stop, bvh_);
  for (const auto &[revision, tree] : wanted) {
    if (!is_built[tree]) {
      const std::size_t first_node = bvh_.bvh_nodes.size();
      const std::size_t first_leaf = bvh_.bvh_triangles.size();
      const std::size_t first_item = bvh_.bvh_items.size();
      const Subtree written = writer.write_mesh(scene.trees[tree], quality);
      built_.push_back({revision,
                        written.bounds,
                        written.link,
                        {first_node, bvh_.bvh_nodes.size()},
                        {first_leaf, bvh_.bvh_triangles.size()},
                        {first_item, bvh_.bvh_items.size()}});
      bvh_.written.bvh_items.note(first_item, bvh_.bvh_items.size());
      bvh_.written.bvh_nodes.note(first_node, bvh_.bvh_nodes.size());
      bvh_.written.bvh_triangles.note(first_leaf, bvh_.bvh_triangles.size());
    }
  }
  std::vector<Subtree> trees(scene.trees.size());
  for (const Built &built : built_) {
    trees[wanted[built.revision]] = {built.bounds, built.link};
  }
  const std::size_t first_top_node = bvh_.bvh_nodes.size();
  writer.write_root(trees);
  bvh_.written.bvh_nodes.note(0, 1);
  bvh_.written.bvh_nodes.note(first_top_node, bvh_.bvh_nodes.size());
  bvh_.written.bvh_roots.note_all();
  placement_ = scene.placement;
}

kernel::FlatBvh build_bvh(const kernel::FlatScene &scene, const std::stop_token &stop) {
  UpdatedBvh bvh;
  bvh.update(scene, stop);
  return std::move(bvh).take();
}

} // namespace tandem::scene
