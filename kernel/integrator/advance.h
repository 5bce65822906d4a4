// All stages of one bounce in a row, for the schedulers that keep a path in one thread.
#pragma once

#include "kernel/integrator/arrive.h"
#include "kernel/integrator/scatter.h"
#include "kernel/integrator/shadow.h"
#include "kernel/integrator/start.h"

KERNEL_BEGIN

KERNEL_FN float3 light_past_shadows(const SceneView *scene, const ShadowPath *shadow) {
  const uint met = trace_shadow(scene, &shadow->ray);
  if (HAS_FEATURE(scene, TRANSPARENCY) && met == SHADOW_ONLY_TRANSPARENT) {
    return light_through_surfaces(scene, shadow);
  }
  return met == SHADOW_CLEAR ? clamp_light(scene, shadow->light, shadow->indirect) : splat3(0.0f);
}

// Adds what the bounce finds to `combined`. Returns whether the path goes on.
KERNEL_FN bool advance_path(const SceneView *scene, Path *path, float4 *combined) {
  const Hit hit = trace_closest(scene, &path->ray);
  ShadingPoint point;
  Closures closures;
  *combined += arrive(scene, path, &hit, &point, &closures);
  if (!(closures_albedo(&closures) > 0.0f)) {
    return false;
  }
  ShadowPath shadow;
  const bool has_shadow = connect_to_light(scene, path, &point, &closures, &shadow);
  const bool goes_on = bounce(scene, path, &hit, &point, &closures);
  // Last, so that the closures are dead by the time traversal needs the registers.
  if (has_shadow) {
    *combined += with_w(light_past_shadows(scene, &shadow), 0.0f);
  }
  return goes_on;
}

KERNEL_END
