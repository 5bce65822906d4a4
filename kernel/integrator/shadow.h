// Step: carry a light sample through transparent surfaces and volumes.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/film/clamp.h"
#include "kernel/integrator/path.h"
#include "kernel/volume/tracking.h"

KERNEL_BEGIN

// The light that gets through, for a ray that met no opaque surface. The others are visited in
// order, so a triangle that spatial splits put in two leaves still counts once. `shadow` is used
// up; given a copy instead, NVIDIA's compiler (driver 580) never finishes the megakernel.
KERNEL_FN float3 light_through_surfaces(const SceneView *scene, ShadowPath *shadow, bool met_any) {
  Ray *ray = &shadow->ray;
  for (uint crossings = 0; !is_zero(shadow->light) && crossings < MAX_CROSSINGS;) {
    Hit hit = {ray->t_max, 0.0f, 0.0f, no_primitive()};
    if (met_any) {
      hit = trace_closest(scene, ray);
    }
    if (HAS_FEATURE(scene, VOLUMES) && is_in_volume(scene, &shadow->volumes)) {
      VolumeSegment segment;
      make_segment(scene, &shadow->volumes, ray, hit.t, shadow->bounces, &segment);
      shadow->light *= segment_transmittance(scene, &segment, segment.length, &shadow->seed);
    }
    if (!is_primitive(hit.primitive)) {
      return clamp_light(scene, shadow->light, shadow->indirect);
    }
    ShadingPoint point = point_at_hit(scene, ray, &hit);
    ray_pass_through(ray, &hit);
    if (HAS_FEATURE(scene, VOLUMES)) {
      cross_boundary(scene, &point, &shadow->volumes);
      if (shader_has(scene, &point, SHADER_ONLY_VOLUME)) {
        crossings++;
        continue;
      }
    }
    if (shadow->bounces.transparent >= scene->constants->integrator.max_transparent_bounces) {
      break;
    }
    point.ray_length = hit.t;
    point.ray_kind = RAY_SHADOW;
    point.bounces = shadow->bounces;
    shadow->light *= shader_transparency(scene, &point);
    shadow->bounces.transparent++;
  }
  return splat3(0.0f);
}

KERNEL_END
