// Embree 3 or 4, whichever is installed, and owners for its handles.
#pragma once

#include "util/error.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>
#include <new>
#include <string>
#include <type_traits>

namespace tandem::util {

template <class Handle, void (*Release)(Handle)> struct EmbreeRelease {
  void operator()(Handle handle) const { Release(handle); }
};

template <class Handle, void (*Release)(Handle)>
using EmbreeOwner = std::unique_ptr<std::remove_pointer_t<Handle>, EmbreeRelease<Handle, Release>>;

using EmbreeDevice = EmbreeOwner<RTCDevice, rtcReleaseDevice>;
using EmbreeScene = EmbreeOwner<RTCScene, rtcReleaseScene>;
using EmbreeGeometry = EmbreeOwner<RTCGeometry, rtcReleaseGeometry>;
using EmbreeBvh = EmbreeOwner<RTCBVH, rtcReleaseBVH>;

// Throws if a call of this thread on the device has failed.
inline void check_embree(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) {
    throw std::bad_alloc();
  }
  if (error == RTC_ERROR_CANCELLED) {
    throw Cancelled();
  }
  if (error != RTC_ERROR_NONE) {
    throw Error("Embree failed with error " + std::to_string(error));
  }
}

inline EmbreeDevice new_embree_device() {
  EmbreeDevice device(rtcNewDevice(nullptr));
  check_embree(device.get());
  return device;
}

// With the lowest, Embree 3 fails an assertion if several instances all shrink to the same point.
inline constexpr RTCBuildQuality quick_quality_for_instances = RTC_BUILD_QUALITY_MEDIUM;

#if RTC_VERSION_MAJOR >= 4

using EmbreeContext = RTCRayQueryContext;
inline constexpr RTCSceneFlags embree_filter_flag = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

inline void embree_intersect(RTCScene scene, EmbreeContext &context, RTCFilterFunctionN filter,
                             RTCRayHit &ray) {
  rtcInitRayQueryContext(&context);
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  arguments.context = &context;
  arguments.filter = filter;
  rtcIntersect1(scene, &ray, &arguments);
}

inline void embree_occluded(RTCScene scene, EmbreeContext &context, RTCFilterFunctionN filter,
                            RTCRay &ray) {
  rtcInitRayQueryContext(&context);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  arguments.context = &context;
  arguments.filter = filter;
  rtcOccluded1(scene, &ray, &arguments);
}

#else

using EmbreeContext = RTCIntersectContext;
inline constexpr RTCSceneFlags embree_filter_flag = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void embree_intersect(RTCScene scene, EmbreeContext &context, RTCFilterFunctionN filter,
                             RTCRayHit &ray) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcIntersect1(scene, &context, &ray);
}

inline void embree_occluded(RTCScene scene, EmbreeContext &context, RTCFilterFunctionN filter,
                            RTCRay &ray) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcOccluded1(scene, &context, &ray);
}

#endif

} // namespace tandem::util
