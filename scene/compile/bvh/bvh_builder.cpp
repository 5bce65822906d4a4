#include "scene/compile/bvh/bvh_builder.h"

#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <cstring>

namespace tandem::scene {
namespace {

using kernel::float3;
using kernel::uint;

struct Context {
  const BuildInput &input;
  const std::stop_token &stop;
};

// These take most of a build's memory, so their boxes are quantised at once. The first word of each
// tells which it is: a leaf's is its count of items, which follow.
struct InnerNode {
  uint item_count = 0;
  std::array<uint, offsetof(kernel::KernelBvhNode, links) / sizeof(uint)> boxes{};
  std::array<const void *, BVH_WIDTH> children{};
};

// One axis of a node.
struct Grid {
  float origin;
  float cell_size;
  uint lows = 0;
  uint highs = 0;
};

Grid make_grid(std::span<const Bounds> boxes, unsigned axis) {
  // In cells: covers the rounding that the kernel's GRID_BIAS brings.
  constexpr double margin = 0.02;
  Bounds all;
  for (const Bounds &box : boxes) {
    all.grow(box);
  }
  const float low = component(all.low, axis);
  const float high = component(all.high, axis);
  const float origin = std::nextafter(low - (high - low) / 1024, -FAR_AWAY);
  Grid grid = {origin, std::max((high - origin) / 254, 1e-30f)};
  const auto plane_at = [&](float3 corner, double shift) {
    const double cell = (double{component(corner, axis)} - origin) / grid.cell_size + shift;
    return cell > 0 ? static_cast<uint>(std::min(cell, 255.0)) : 0;
  };
  for (std::size_t i = 0; i < boxes.size(); i++) {
    grid.lows |= plane_at(boxes[i].low, -margin) << (8 * i);
    grid.highs |= plane_at(boxes[i].high, margin + 1) << (8 * i);
  }
  return grid;
}

template <class Box> Bounds from_embree(const Box &box) {
  return {{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}};
}

template <class Box> void to_embree(const Bounds &bounds, Box &box) {
  box.lower_x = bounds.low.x;
  box.lower_y = bounds.low.y;
  box.lower_z = bounds.low.z;
  box.upper_x = bounds.high.x;
  box.upper_y = bounds.high.y;
  box.upper_z = bounds.high.z;
}

// Embree turns the exception into its own error.
void *allocate_for_tree(RTCThreadLocalAllocator allocator, std::size_t bytes,
                        std::size_t alignment) {
  void *memory = rtcThreadLocalAlloc(allocator, bytes, alignment);
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  return memory;
}

void *create_node(RTCThreadLocalAllocator allocator, unsigned /*count*/, void * /*context*/) {
  return new (allocate_for_tree(allocator, sizeof(InnerNode), alignof(InnerNode))) InnerNode;
}

void set_children(void *node, void **children, unsigned count, void * /*context*/) {
  std::copy_n(children, count, static_cast<InnerNode *>(node)->children.begin());
}

void set_bounds(void *node, const RTCBounds **bounds, unsigned count, void * /*context*/) {
  std::array<Bounds, BVH_WIDTH> boxes;
  for (unsigned i = 0; i < count; i++) {
    boxes[i] = from_embree(*bounds[i]);
  }
  const kernel::KernelBvhNode quantised = node_around(std::span(boxes).first(count));
  std::memcpy(static_cast<InnerNode *>(node)->boxes.data(), &quantised, sizeof(InnerNode::boxes));
}

void *create_leaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive *primitives,
                  std::size_t count, void * /*context*/) {
  auto *words =
      static_cast<uint *>(allocate_for_tree(allocator, (count + 1) * sizeof(uint), sizeof(uint)));
  words[0] = static_cast<uint>(count);
  for (std::size_t i = 0; i < count; i++) {
    words[i + 1] = primitives[i].primID;
  }
  return words;
}

uint append_subtree(const void *top, std::vector<kernel::KernelBvhNode> &nodes,
                    const BuildTree::LeafWriter &write_leaf) {
  if (top == nullptr) {
    return BVH_LINK_END;
  }
  if (const auto *words = static_cast<const uint *>(top); words[0] > 0) {
    return write_leaf({words + 1, words[0]});
  }
  const auto &inner = *static_cast<const InnerNode *>(top);
  const auto index = static_cast<uint>(nodes.size());
  std::memcpy(&nodes.emplace_back(), inner.boxes.data(), sizeof(inner.boxes));
  const auto link = [&](std::size_t i) {
    return append_subtree(inner.children[i], nodes, write_leaf);
  };
  const kernel::uint4 links = {link(0), link(1), link(2), link(3)};
  nodes[index].links = links;
  return index;
}

// The bounds of the triangle's parts on each side of a plane, within those it already had.
void split_triangle(const RTCBuildPrimitive *primitive, unsigned axis, float position,
                    RTCBounds *left, RTCBounds *right, void *context) {
  const auto corners = static_cast<Context *>(context)->input.corners_of(primitive->primID);
  Bounds below;
  Bounds above;
  for (std::size_t i = 0; i < 3; i++) {
    const float3 from = corners[i];
    const float3 to = corners[(i + 1) % 3];
    const float start = component(from, axis) - position;
    const float end = component(to, axis) - position;
    if (start <= 0) {
      below.grow(from);
    }
    if (start >= 0) {
      above.grow(from);
    }
    if ((start < 0 && end > 0) || (start > 0 && end < 0)) {
      const float3 crossing = from + (to - from) * (start / (start - end));
      // The crossing is only as precise as the edge is short; along the axis it is exact.
      const float3 across = {axis == 0 ? 0.0f : 1.0f, axis == 1 ? 0.0f : 1.0f,
                             axis == 2 ? 0.0f : 1.0f};
      const float3 middle = crossing * across + (1.0f - across) * position;
      const float3 error = fabs(to - from) * across * BVH_PADDING;
      below.grow({middle - error, middle + error});
      above.grow({middle - error, middle + error});
    }
  }
  const Bounds before = from_embree(*primitive);
  to_embree({fmax(below.low, before.low), fmin(below.high, before.high)}, *left);
  to_embree({fmax(above.low, before.low), fmin(above.high, before.high)}, *right);
}

} // namespace

kernel::KernelBvhNode node_around(std::span<const Bounds> boxes) {
  std::array<Bounds, BVH_WIDTH> room;
  const std::span<Bounds> padded = std::span(room).first(boxes.size());
  std::transform(boxes.begin(), boxes.end(), padded.begin(), std::mem_fn(&Bounds::padded));
  const Grid x = make_grid(padded, 0);
  const Grid y = make_grid(padded, 1);
  const Grid z = make_grid(padded, 2);
  return {{x.origin, y.origin, z.origin},
          {x.cell_size, y.cell_size, z.cell_size},
          x.lows,
          x.highs,
          y.lows,
          y.highs,
          z.lows,
          z.highs,
          {BVH_LINK_END, BVH_LINK_END, BVH_LINK_END, BVH_LINK_END}};
}

BuildTree::BuildTree(RTCDevice device, const BuildInput &input, const std::stop_token &stop)
    : memory_(rtcNewBVH(device)) {
  const bool splits = input.quality == kernel::BvhQuality::High;
  // The room after the items is what spatial splits may use.
  std::vector<RTCBuildPrimitive> primitives(input.item_count + (splits ? input.item_count / 2 : 0));
  tbb::parallel_for(uint{0}, input.item_count, [&](uint item) {
    to_embree(input.bounds_of(item), primitives[item]);
    primitives[item].primID = item;
  });
  for (uint item = 0; item < input.item_count; item++) {
    bounds_.grow(from_embree(primitives[item]));
  }

  Context context = {input, stop};
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.buildQuality = splits ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM;
  arguments.maxBranchingFactor = BVH_WIDTH;
  arguments.maxDepth = BVH_MAX_DEPTH;
  arguments.maxLeafSize = input.max_leaf_size;
  arguments.bvh = memory_.get();
  arguments.primitives = primitives.data();
  arguments.primitiveCount = input.item_count;
  arguments.primitiveArrayCapacity = primitives.size();
  arguments.createNode = create_node;
  arguments.setNodeChildren = set_children;
  arguments.setNodeBounds = set_bounds;
  arguments.createLeaf = create_leaf;
  arguments.splitPrimitive = splits ? split_triangle : nullptr;
  arguments.buildProgress = [](void *shared, double) {
    return !static_cast<Context *>(shared)->stop.stop_requested();
  };
  arguments.userPtr = &context;
  root_ = rtcBuildBVH(&arguments);
  util::check_embree(device);
}

uint BuildTree::append_to(std::vector<kernel::KernelBvhNode> &nodes,
                          const LeafWriter &write_leaf) const {
  return append_subtree(root_, nodes, write_leaf);
}

} // namespace tandem::scene
