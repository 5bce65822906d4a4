#include "device/cpu/embree_geometry.h"

#include "kernel/host/item_bounds.h"

#include <array>

namespace tandem::device {
namespace {

using kernel::uint;

constexpr std::array embree_types = {RTC_GEOMETRY_TYPE_TRIANGLE, RTC_GEOMETRY_TYPE_SPHERE_POINT,
                                     RTC_GEOMETRY_TYPE_FLAT_CATMULL_ROM_CURVE,
                                     RTC_GEOMETRY_TYPE_ROUND_CATMULL_ROM_CURVE,
                                     RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE};

void share_vertices(RTCGeometry shared, const kernel::FlatScene &scene,
                    const kernel::KernelGeometry &geometry) {
  const bool is_points = geometry.kind == kernel::GEOMETRY_POINTS;
  // A straight segment starts at its second control point.
  const std::size_t first = is_points                                         ? geometry.first
                            : geometry.kind == kernel::GEOMETRY_LINEAR_CURVES ? 1
                                                                              : 0;
  const std::size_t stride = geometry.steps > 0 ? geometry.vertex_count : 0;
  const std::size_t count =
      is_points ? geometry.count : scene.vertices.size() - first - (geometry.steps + 1) * stride;
  rtcSetGeometryTimeStepCount(shared, geometry.steps + 1);
  for (uint step = 0; step <= geometry.steps; step++) {
    rtcSetSharedGeometryBuffer(
        shared, RTC_BUFFER_TYPE_VERTEX, step,
        geometry.kind == kernel::GEOMETRY_TRIANGLES ? RTC_FORMAT_FLOAT3 : RTC_FORMAT_FLOAT4,
        &scene.vertices[first + (step + 1) * stride], 0, sizeof(kernel::KernelVertex), count);
  }
}

void bound_primitive(const RTCBoundsFunctionArguments *arguments) {
  const auto &[view, geometry] = *static_cast<const BoxedPrimitives *>(arguments->geometryUserPtr);
  kernel::Bounds box;
  for (uint piece = 0; piece < 1U << geometry.piece_bits; piece++) {
    for (uint step = 0; step <= geometry.steps; step++) {
      box.grow(item_bounds(view, geometry, arguments->primID << geometry.piece_bits | piece,
                           geometry.steps > 0 ? step : NO_INDEX));
    }
  }
  *arguments->bounds_o = {box.low.x,  box.low.y,  box.low.z,  0,
                          box.high.x, box.high.y, box.high.z, 0};
}

} // namespace

util::EmbreeGeometry boxes_for_embree(RTCDevice device, const BoxedPrimitives &primitives,
                                      RTCIntersectFunctionN intersect,
                                      RTCOccludedFunctionN occlude) {
  util::EmbreeGeometry boxes(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER));
  util::check_embree(device);
  rtcSetGeometryUserPrimitiveCount(boxes.get(), primitives.geometry.count);
  rtcSetGeometryUserData(boxes.get(), const_cast<BoxedPrimitives *>(&primitives));
  rtcSetGeometryBoundsFunction(boxes.get(), bound_primitive, nullptr);
  rtcSetGeometryIntersectFunction(boxes.get(), intersect);
  rtcSetGeometryOccludedFunction(boxes.get(), occlude);
  return boxes;
}

util::EmbreeGeometry share_with_embree(RTCDevice device, const kernel::FlatScene &scene,
                                       const kernel::KernelTree &tree) {
  const kernel::KernelGeometry &geometry = tree.geometry;
  if (tree.is_plain() && tree.triangle_count == 0) {
    return nullptr;
  }
  util::EmbreeGeometry shared(rtcNewGeometry(device, embree_types.at(geometry.kind)));
  util::check_embree(device);
  share_vertices(shared.get(), scene, geometry);
  if (geometry.kind == kernel::GEOMETRY_TRIANGLES) {
    rtcSetSharedGeometryBuffer(shared.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               &scene.triangles[tree.first_triangle], 0,
                               sizeof(kernel::KernelTriangle), tree.triangle_count);
  } else if (geometry.kind != kernel::GEOMETRY_POINTS) {
    rtcSetSharedGeometryBuffer(shared.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT,
                               &scene.segments[geometry.first], 0, sizeof(kernel::KernelSegment),
                               geometry.count);
  }
  if (geometry.kind == kernel::GEOMETRY_RIBBONS) {
    rtcSetGeometryTessellationRate(shared.get(), static_cast<float>(1U << geometry.piece_bits));
  }
  return shared;
}

} // namespace tandem::device
