#include "scene/compile/bvh.h"

#include "scene/compile/bvh_builder.h"

#include <cmath>

namespace tandem::scene {
namespace {

using kernel::float3;
using kernel::uint;

struct Subtree {
  Bounds bounds;
  uint link = BVH_LINK_END;
};

// One axis of a node.
struct Grid {
  float origin;
  float cell_size;
  uint lows = 0;
  uint highs = 0;
};

Grid make_grid(const std::vector<Subtree> &children, unsigned axis) {
  // In cells: covers the rounding that the kernel's GRID_BIAS brings.
  constexpr double margin = 0.02;
  Bounds all;
  for (const Subtree &child : children) {
    all.grow(child.bounds.padded());
  }
  const float low = component(all.low, axis);
  const float high = component(all.high, axis);
  const float origin = std::nextafter(low - (high - low) / 1024, -FAR_AWAY);
  Grid grid = {origin, std::max((high - origin) / 254, 1e-30f)};
  const auto cell_of = [&](float3 corner) {
    return (double{component(corner, axis)} - origin) / grid.cell_size;
  };
  for (std::size_t i = 0; i < children.size(); i++) {
    const Bounds box = children[i].bounds.padded();
    grid.lows |= static_cast<uint>(std::fmin(std::fmax(cell_of(box.low) - margin, 0), 255))
                 << (8 * i);
    grid.highs |= static_cast<uint>(std::fmin(std::fmax(cell_of(box.high) + margin + 1, 0), 255))
                  << (8 * i);
  }
  return grid;
}

kernel::KernelBvhNode make_node(const std::vector<Subtree> &children) {
  const Grid x = make_grid(children, 0);
  const Grid y = make_grid(children, 1);
  const Grid z = make_grid(children, 2);
  const auto link = [&](std::size_t i) {
    return i < children.size() ? children[i].link : BVH_LINK_END;
  };
  return {{x.origin, y.origin, z.origin},
          {x.cell_size, y.cell_size, z.cell_size},
          x.lows,
          x.highs,
          y.lows,
          y.highs,
          z.lows,
          z.highs,
          {link(0), link(1), link(2), link(3)}};
}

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
    bvh_.bvh_nodes[0] =
        root.link < BVH_LINK_TRIANGLES ? bvh_.bvh_nodes[root.link] : make_node({root});
    return std::move(bvh_);
  }

private:
  using LeafWriter = std::function<uint(std::span<const uint> items)>;

  // Depth first, so that a subtree is contiguous in memory.
  Subtree write_subtree(const BuildNode::Child &top, const LeafWriter &write_leaf) {
    if (top.node->children.empty()) {
      return {top.bounds, write_leaf(top.node->items)};
    }
    const auto index = static_cast<uint>(bvh_.bvh_nodes.size());
    bvh_.bvh_nodes.emplace_back();
    std::vector<Subtree> children;
    for (const BuildNode::Child &child : top.node->children) {
      children.push_back(write_subtree(child, write_leaf));
    }
    bvh_.bvh_nodes[index] = make_node(children);
    return {top.bounds, index};
  }

  [[nodiscard]] std::array<float3, 3> corners(uint index) const {
    const kernel::KernelTriangle &triangle = scene_.triangles[index];
    return {unpack3(scene_.vertices[triangle.a].position),
            unpack3(scene_.vertices[triangle.b].position),
            unpack3(scene_.vertices[triangle.c].position)};
  }

  uint write_triangles(uint first_triangle, std::span<const uint> items) {
    const uint link = BVH_LINK_TRIANGLES | static_cast<uint>(bvh_.bvh_triangles.size());
    for (const uint &item : items) {
      const uint index = first_triangle + item;
      const uint part_flags = scene_.parts[scene_.triangles[index].part].flags;
      const bool transparent = (part_flags & kernel::PART_TRANSPARENT_SHADOW) != 0;
      const uint flags = (&item == &items.back() ? kernel::BVH_TRIANGLE_LAST : 0) |
                         (transparent ? kernel::BVH_TRIANGLE_TRANSPARENT : 0);
      const auto [a, b, c] = corners(index);
      bvh_.bvh_triangles.push_back(
          {with_w(a, kernel::as_float(index)), with_w(b, kernel::as_float(flags)), with_w(c, 0)});
    }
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
    const BuildTree built(device_.get(), {tree.triangle_count, bounds_of, corners_of}, stop_);
    return write_subtree(built.root(), [&](std::span<const uint> items) {
      return write_triangles(tree.first_triangle, items);
    });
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
    const BuildTree built(device_.get(), {static_cast<uint>(entries.size()), bounds_of}, stop_);
    return write_subtree(built.root(),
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
