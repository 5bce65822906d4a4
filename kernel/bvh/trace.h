// Tracing a whole ray: through our own BVH under OpenCL, through the device's tracer on the host.
#pragma once

#include "kernel/bvh/traverse.h"

KERNEL_BEGIN

#ifdef __OPENCL_C_VERSION__

KERNEL_FN Hit trace_closest(const SceneView *scene, const Ray *ray) {
  return traverse(scene, ray, false).hit;
}

KERNEL_FN uint trace_shadow(const SceneView *scene, const Ray *ray) {
  const Traversal walk = traverse(scene, ray, true);
  return traversal_shadow(&walk);
}

#else

struct HostTracer {
  HostTracer() = default;
  HostTracer(const HostTracer &) = delete;
  HostTracer &operator=(const HostTracer &) = delete;
  virtual ~HostTracer() = default;

  // After a miss, t is the ray's t_max.
  [[nodiscard]] virtual Hit closest(const Ray &ray) const = 0;
  // One of SHADOW_*.
  [[nodiscard]] virtual uint shadow(const Ray &ray) const = 0;
};

KERNEL_FN Hit trace_closest(const SceneView *scene, const Ray *ray) {
  return scene->tracer->closest(*ray);
}

KERNEL_FN uint trace_shadow(const SceneView *scene, const Ray *ray) {
  return scene->tracer->shadow(*ray);
}

#endif

KERNEL_END
