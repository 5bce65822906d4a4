// Tracing a whole ray: through our own BVH under OpenCL, through the device's tracer on the host.
#pragma once

#include "kernel/bvh/traverse.h"

KERNEL_BEGIN

#ifdef __OPENCL_C_VERSION__

SHARED_CALL Hit trace_closest(const SceneView *scene, const Ray *ray) {
  return traverse(scene, ray, false).hit;
}

SHARED_CALL uint trace_shadow(const SceneView *scene, const Ray *ray) {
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
  if (HAS_FEATURE(scene, BAKE) && is_aimed(ray)) {
    Hit hit;
    aimed_hit(scene, ray, &hit);
    return hit;
  }
  return scene->tracer->closest(*ray);
}

KERNEL_FN uint trace_shadow(const SceneView *scene, const Ray *ray) {
  return scene->tracer->shadow(*ray);
}

#endif

KERNEL_CALL Hit trace_by_call(const SceneView *scene, Ray ray) {
  return trace_closest(scene, &ray);
}

// For the odd ray in a step that is not about tracing: all such share one copy of the traversal.
// It gets a copy of the view, so that the step's own can stay in registers.
KERNEL_FN Hit trace_aside(const SceneView *scene, Ray ray) {
  const SceneView copy = *scene;
  return trace_by_call(&copy, ray);
}

KERNEL_END
