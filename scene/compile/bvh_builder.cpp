#include "scene/compile/bvh_builder.h"

#include <oneapi/tbb/parallel_for.h>

#include <vector>

namespace tandem::scene {
namespace {

using kernel::float3;
using kernel::uint;

struct Context {
  const BuildInput &input;
  const std::stop_token &stop;
};

template <class Item>
std::span<Item> allocate(RTCThreadLocalAllocator allocator, std::size_t count) {
  auto *items =
      static_cast<Item *>(rtcThreadLocalAlloc(allocator, count * sizeof(Item), alignof(Item)));
  std::uninitialized_value_construct_n(items, count);
  return {items, count};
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

void *create_node(RTCThreadLocalAllocator allocator, unsigned count, void * /*context*/) {
  BuildNode *node = allocate<BuildNode>(allocator, 1).data();
  node->children = allocate<BuildNode::Child>(allocator, count);
  return node;
}

void set_children(void *node, void **children, unsigned count, void * /*context*/) {
  for (unsigned i = 0; i < count; i++) {
    static_cast<BuildNode *>(node)->children[i].node = static_cast<BuildNode *>(children[i]);
  }
}

void set_bounds(void *node, const RTCBounds **bounds, unsigned count, void * /*context*/) {
  for (unsigned i = 0; i < count; i++) {
    static_cast<BuildNode *>(node)->children[i].bounds = from_embree(*bounds[i]);
  }
}

void *create_leaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive *primitives,
                  std::size_t count, void * /*context*/) {
  BuildNode *node = allocate<BuildNode>(allocator, 1).data();
  node->items = allocate<uint>(allocator, count);
  for (std::size_t i = 0; i < count; i++) {
    node->items[i] = primitives[i].primID;
  }
  return node;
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

BuildTree::BuildTree(RTCDevice device, const BuildInput &input, const std::stop_token &stop)
    : memory_(rtcNewBVH(device)) {
  const bool triangles = static_cast<bool>(input.corners_of);
  // The room after the items is what spatial splits may use.
  std::vector<RTCBuildPrimitive> primitives(input.item_count +
                                            (triangles ? input.item_count / 2 : 0));
  tbb::parallel_for(uint{0}, input.item_count, [&](uint item) {
    to_embree(input.bounds_of(item), primitives[item]);
    primitives[item].primID = item;
  });
  for (uint item = 0; item < input.item_count; item++) {
    root_.bounds.grow(from_embree(primitives[item]));
  }

  Context context = {input, stop};
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.buildQuality = triangles ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM;
  arguments.maxBranchingFactor = BVH_WIDTH;
  arguments.maxDepth = BVH_MAX_DEPTH;
  arguments.maxLeafSize = triangles ? 4 : 1;
  arguments.bvh = memory_.get();
  arguments.primitives = primitives.data();
  arguments.primitiveCount = input.item_count;
  arguments.primitiveArrayCapacity = primitives.size();
  arguments.createNode = create_node;
  arguments.setNodeChildren = set_children;
  arguments.setNodeBounds = set_bounds;
  arguments.createLeaf = create_leaf;
  arguments.splitPrimitive = triangles ? split_triangle : nullptr;
  arguments.buildProgress = [](void *shared, double) {
    return !static_cast<Context *>(shared)->stop.stop_requested();
  };
  arguments.userPtr = &context;
  root_.node = static_cast<const BuildNode *>(rtcBuildBVH(&arguments));
  util::check_embree(device);
}

} // namespace tandem::scene
