// Step: carry a light sample through transparent surfaces and volumes.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/film/clamp.h"
#include "kernel/integrator/path.h"
#include "kernel/volume/tracking.h"

KERNEL_BEGIN

KERNEL_FN Hit next_shadow_hit(const SceneView *scene, const Ray *ray, bool met_any) {
  Hit hit = {ray->t_max, 0.0f, 0.0f, no_primitive()};
  if (met_any) {
    hit = trace_closest(scene, ray);
  }
  return hit;
}

// Takes a shadow ray through its hit. Returns whether it goes on; if not, its light is what
// arrives.
KERNEL_FN bool pass_shadow_hit(const SceneView *scene, ShadowPath *shadow, const Hit *hit,
                               uint *crossings) {
  if (!is_primitive(hit->primitive) || is_zero(shadow->light)) {
    shadow->light = clamp_light(scene, shadow->light, shadow->indirect);
    return false;
  }
  if ((primitive_part(scene, hit->primitive).flags & PART_TRANSPARENT_SHADOW) == 0) {
    shadow->light = splat3(0.0f);
    return false;
  }
  ShadingPoint point = point_at_hit(scene, &shadow->ray, hit);
  ray_pass_through(&shadow->ray, hit);
  if (HAS_FEATURE(scene, VOLUMES)) {
    cross_boundary(scene, &point, &shadow->volumes);
    if (shader_has(scene, &point, SHADER_ONLY_VOLUME)) {
      shadow->light = ++*crossings < MAX_CROSSINGS ? shadow->light : splat3(0.0f);
      return !is_zero(shadow->light);
    }
  }
  if (shadow->bounces.transparent >= scene->constants->integrator.max_transparent_bounces) {
    shadow->light = splat3(0.0f);
    return false;
  }
  point.ray_length = hit->t;
  point.ray_kind = RAY_SHADOW;
  point.bounces = shadow->bounces;
  shadow->light *= shader_transparency(scene, &point);
  shadow->bounces.transparent++;
  return !is_zero(shadow->light);
}

// The light that gets through, for a ray that is not known to be blocked. Surfaces are visited in
// order, so a triangle that spatial splits put in two leaves still counts once. `shadow` is used
// up; given a copy instead, NVIDIA's compiler (driver 580) never finishes the megakernel.
SHARED_CALL float3 light_through_surfaces(const SceneView *scene, ShadowPath *shadow,
                                          bool met_any) {
  uint crossings = 0;
  for (bool goes_on = true; goes_on;) {
    const Hit hit = next_shadow_hit(scene, &shadow->ray, met_any);
    if (HAS_FEATURE(scene, VOLUMES) && is_in_volume(scene, &shadow->volumes)) {
      VolumeSegment segment;
      make_segment(scene, &shadow->volumes, &shadow->ray, hit.t, shadow->bounces, &segment);
      shadow->light *= segment_transmittance(scene, &segment, segment.length, &shadow->seed);
    }
    goes_on = pass_shadow_hit(scene, shadow, &hit, &crossings);
  }
  return shadow->light;
}

KERNEL_END
