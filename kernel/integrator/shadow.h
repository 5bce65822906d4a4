// Stage: carry a light sample through transparent surfaces.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/film/clamp.h"
#include "kernel/integrator/path.h"
#include "kernel/svm/values.h"

KERNEL_BEGIN

// The light that gets through, for a ray that met only transparent surfaces. They are visited in
// order, so a triangle that spatial splits put in two leaves still counts once.
KERNEL_FN float3 light_through_surfaces(const SceneView *scene, const ShadowPath *shadow) {
  const uint limit = scene->constants->integrator.max_transparent_bounces;
  Ray ray = shadow->ray;
  float3 light = shadow->light;
  for (uint crossed = shadow->transparent_bounces; !is_zero(light); crossed++) {
    const Hit hit = trace_closest(scene, &ray);
    if (hit.primitive.triangle == NO_INDEX) {
      return clamp_light(scene, light, shadow->indirect);
    }
    if (crossed >= limit) {
      break;
    }
    const ShadingPoint point = point_at_hit(scene, &ray, &hit);
    light *= shader_transparency(scene, &point);
    ray_pass_through(&ray, &hit);
  }
  return splat3(0.0f);
}

KERNEL_END
