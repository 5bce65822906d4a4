#include "scene/compile/bvh/bvh.h"

#include "scene/compile/bvh/bvh_builder.h"

#include <algorithm>
#include <numeric>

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
  BvhWriter(const kernel::FlatScene &scene, const std::stop_token &stop, kernel::FlatBvh &bvh)
      : scene_(scene), stop_(stop), device_(util::new_embree_device()), bvh_(bvh) {}

  Subtree write_mesh(const kernel::KernelTree &tree) {
    return tree.triangle_count > 0 ? write_triangle_tree(tree) : Subtree{};
  }

  void write_root(const std::vector<Subtree> &trees) {
    bvh_.bvh_roots.clear();
    for (const Subtree &tree : trees) {
      bvh_.bvh_roots.push_back(tree.link);
    }
    const Subtree root = write_top_level(trees);
    // Traversal starts at node 0, so a lone leaf gets a node that leads to it.
    if (root.link < BVH_LINK_TRIANGLES) {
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

  // Between two transforms each point moves in a straight line, so their boxes hold all of it.
  [[nodiscard]] Bounds swept(const Bounds &local, const kernel::KernelObject &object) const {
    Bounds bounds = transformed(local, object.to_world);
    for (uint i = 0; object.motion.steps > 0 && i <= object.motion.steps; i++) {
      const Bounds then = transformed(local, scene_.motions[object.motion.first + i]);
      bounds.grow(then.low);
      bounds.grow(then.high);
    }
    return bounds;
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
        entries.push_back({swept(trees[object.tree].bounds, object), BVH_LINK_INSTANCE | i});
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
  kernel::FlatBvh &bvh_;
};

} // namespace

// The arrays are cut at the first tree that has changed. The changed ones are then put last, so
// that next time no other is lost with them.
void UpdatedBvh::update(const kernel::FlatScene &scene, const std::stop_token &stop) {
  const auto is_current = [&](const Built &built) {
    return built.tree < scene.trees.size() && built.revision == scene.trees[built.tree].revision;
  };
  built_.erase(std::ranges::find_if_not(built_, is_current), built_.end());
  bvh_.bvh_nodes.resize(built_.empty() ? 1 : built_.back().nodes);
  bvh_.bvh_triangles.resize(built_.empty() ? 0 : built_.back().leaves);

  std::vector<std::size_t> missing(scene.trees.size());
  std::iota(missing.begin(), missing.end(), 0);
  for (const Built &built : built_) {
    missing[built.tree] = NO_INDEX;
  }
  std::erase(missing, NO_INDEX);
  std::ranges::stable_sort(missing, {},
                           [&](std::size_t tree) { return scene.trees[tree].revision; });
  BvhWriter writer(scene, stop, bvh_);
  for (const std::size_t tree : missing) {
    const Subtree written = writer.write_mesh(scene.trees[tree]);
    built_.push_back({tree, scene.trees[tree].revision, written.bounds, written.link,
                      bvh_.bvh_nodes.size(), bvh_.bvh_triangles.size()});
  }
  std::vector<Subtree> trees(scene.trees.size());
  for (const Built &built : built_) {
    trees[built.tree] = {built.bounds, built.link};
  }
  writer.write_root(trees);
}

kernel::FlatBvh build_bvh(const kernel::FlatScene &scene, const std::stop_token &stop) {
  UpdatedBvh bvh;
  bvh.update(scene, stop);
  return std::move(bvh).take();
}

} // namespace tandem::scene
