#include "scene/compile/bvh.h"

#include "scene/compile/bvh_builder.h"

namespace tandem::scene {
namespace {

using kernel::float3;
using kernel::uint;

struct Subtree {
  Bounds bounds;
  uint link = BVH_LINK_END;
};

class BvhWriter {
public:
  BvhWriter(const kernel::FlatScene &scene, const std::stop_token &stop)
      : scene_(scene), stop_(stop), device_(util::new_embree_device()) {}

  kernel::FlatBvh write() {
    bvh_.bvh_nodes.resize(1);
    std::vector<Subtree> trees;
    for (const kernel::KernelTree &tree : scene_.trees) {
      trees.push_back(tree.triangle_count > 0 ? write_triangle_tree(tree) : Subtree{});
      bvh_.bvh_roots.push_back(trees.back().link);
    }
    const Subtree root = write_top_level(trees);
    // Traversal starts at node 0, so a lone leaf gets a node that leads to it.
    if (root.link < BVH_LINK_TRIANGLES) {
      bvh_.bvh_nodes[0] = bvh_.bvh_nodes[root.link];
    } else {
      bvh_.bvh_nodes[0] = node_around({&root.bounds, 1});
      bvh_.bvh_nodes[0].links.x = root.link;
    }
    return std::move(bvh_);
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

  uint write_triangles(uint first_triangle, std::span<const uint> items) {
    const uint link = BVH_LINK_TRIANGLES | static_cast<uint>(bvh_.bvh_triangles.size());
    for (const uint item : items) {
      bvh_.bvh_triangles.push_back(first_triangle + item);
    }
    bvh_.bvh_triangles.back() |= BVH_ENTRY_LAST;
    return link;
  }

  Subtree write_triangle_tree(const kernel::KernelTree &tree) {
    const auto corners_of = [&](uint item) { return corners(tree.first_triangle + item); };
    const auto bounds_of = [&](uint item) {
      Bounds bounds;
      for (const float3 corner : corners_of(item)) {
        bounds.grow(corner);
      }
      return bounds;
    };
    return write_tree(
        {tree.triangle_count, bounds_of, corners_of},
        [&](std::span<const uint> items) { return write_triangles(tree.first_triangle, items); });
  }

  static Bounds transformed(const Bounds &local, const kernel::Transform &to_world) {
    const Bounds box = local.padded();
    Bounds bounds;
    // The transform may take a point near the origin through large numbers, whose rounding stays.
    const float3 error =
        transform_magnitude(to_world, fmax(fabs(box.low), fabs(box.high))) * BVH_PADDING;
    for (uint corner = 0; corner < 8; corner++) {
      bounds.grow(transform_point(to_world, {(corner & 1U) != 0 ? box.high.x : box.low.x,
                                             (corner & 2U) != 0 ? box.high.y : box.low.y,
                                             (corner & 4U) != 0 ? box.high.z : box.low.z}));
    }
    return {bounds.low - error, bounds.high + error};
  }

  // The merged tree hangs in the top level as it is, so rays need no transform to enter it.
  Subtree write_top_level(const std::vector<Subtree> &trees) {
    std::vector<Subtree> entries;
    if (trees[0].link != BVH_LINK_END) {
      entries.push_back(trees[0]);
    }
    for (uint i = 0; i < scene_.objects.size(); i++) {
      const kernel::KernelObject &object = scene_.objects[i];
      if (object.tree != NO_INDEX) {
        entries.push_back(
            {transformed(trees[object.tree].bounds, object.to_world), BVH_LINK_INSTANCE | i});
      }
    }
    if (entries.size() <= 1) {
      return entries.empty() ? Subtree{{{}, {}}, BVH_LINK_END} : entries[0];
    }
    const auto bounds_of = [&](uint item) { return entries[item].bounds; };
    return write_tree({static_cast<uint>(entries.size()), bounds_of},
                      [&](std::span<const uint> items) { return entries[items[0]].link; });
  }

  const kernel::FlatScene &scene_;
  const std::stop_token &stop_;
  util::EmbreeDevice device_;
  kernel::FlatBvh bvh_;
};

} // namespace

kernel::FlatBvh build_bvh(const kernel::FlatScene &scene, const std::stop_token &stop) {
  return BvhWriter(scene, stop).write();
}

} // namespace tandem::scene
