// Unidirectional path tracing (Kajiya 1986, "The Rendering Equation"): all steps of one bounce in a
// row, for the schedulers that keep a path in one thread.
#pragma once

#include "kernel/integrator/ambient.h"
#include "kernel/integrator/linked_lamps.h"
#include "kernel/integrator/scatter.h"
#include "kernel/integrator/shade_surface.h"
#include "kernel/integrator/shadow.h"
#include "kernel/integrator/start.h"
#include "kernel/integrator/volume.h"

KERNEL_BEGIN

// A CPU runs a light's shader only if the light is not blocked. A GPU would have to keep the light
// sample in registers all through the traversal.
KERNEL_FN bool shades_light_last(void) {
#ifdef __OPENCL_C_VERSION__
  return false;
#else
  return true;
#endif
}

KERNEL_FN float3 light_past_shadows(const SceneView *scene, ShadowPath *shadow, uint met) {
  bool is_dimmed = met == SHADOW_ONLY_TRANSPARENT;
  if (HAS_FEATURE(scene, VOLUMES) && met == SHADOW_CLEAR) {
    is_dimmed = is_in_volume(scene, &shadow->volumes);
  }
  if (HAS_FEATURE(scene, TRANSPARENCY) && is_dimmed) {
    return light_through_surfaces(scene, shadow, met != SHADOW_CLEAR);
  }
  return met == SHADOW_CLEAR ? clamp_light(scene, shadow->light, shadow->indirect) : splat3(0.0f);
}

// Returns what the combined pass gains. All but a surface's light sample share this one copy.
KERNEL_CALL float3 follow_shadow(const SceneView *scene, FilmView film, ShadowPath *shadow) {
  const uint met = trace_shadow(scene, &shadow->ray);
  return share_sampled_light(scene, film, shadow, light_past_shadows(scene, shadow, met));
}

// Returns one of VOLUME_*.
KERNEL_CALL uint advance_through_volumes(const SceneView *scene, FilmView film, Path *path,
                                         const Hit *hit, float4 *combined) {
  ShadowPath shadow;
  VolumeSegment segment;
  segment_of_path(scene, path, hit, &segment);
  const VolumeResult result = cross_volumes(scene, film, path, hit, &segment, 0, &shadow);
  float3 light = result.light;
  if (result.has_shadow) {
    light += follow_shadow(scene, film, &shadow);
  }
  *combined += with_w(light, 0.0f);
  return result.outcome;
}

KERNEL_FN bool take_one_bounce(const SceneView *scene, FilmView film, Path *path,
                               float4 *combined) {
  const Hit hit = trace_closest(scene, &path->ray);
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, path)) {
    if (!is_primitive(hit.primitive)) {
      return walk_on(scene, path);
    }
    come_out_of_surface(path, &hit);
  }
  if (HAS_FEATURE(scene, VOLUMES) && path_is_in_volume(scene, path)) {
    const uint outcome = advance_through_volumes(scene, film, path, &hit, combined);
    if (outcome != VOLUME_CROSSED) {
      return outcome == VOLUME_SCATTERED;
    }
  }

  ShadingPoint point;
  Closures closures;
  *combined += with_w(pass_lamps(scene, film, path, &hit), 0.0f);
  run_shader(scene, path, &hit, &point, &closures);
  *combined += shade_surface(scene, film, path, &hit, &point, &closures);
  if (HAS_FEATURE(scene, AMBIENT)) {
    ShadowPath ambient;
    if (ambient_ray(scene, path, &point, &closures, &ambient)) {
      *combined += with_w(follow_shadow(scene, film, &ambient), 0.0f);
    }
  }
  if (!(closures_albedo(&closures) > 0.0f)) {
    return false;
  }
  LightSample light;
  ShadowPath shadow;
  const bool has_shadow = connect_to_light(scene, path, &point, &closures, &light, &shadow) &&
                          (shades_light_last() || shade_light(scene, &light, &shadow));
  const bool goes_on = bounce(scene, path, &hit, &point, &closures);
  // Last, so that the closures are dead by the time traversal needs the registers.
  const uint met = has_shadow ? trace_shadow(scene, &shadow.ray) : (uint)SHADOW_BLOCKED;
  if (met != SHADOW_BLOCKED && (!shades_light_last() || shade_light(scene, &light, &shadow))) {
    *combined += with_w(
        share_sampled_light(scene, film, &shadow, light_past_shadows(scene, &shadow, met)), 0.0f);
  }
  if (HAS_FEATURE(scene, LINKS) && goes_on) {
    ShadowPath linked;
    if (linked_lamp_ray(scene, path, &linked)) {
      *combined += with_w(follow_shadow(scene, film, &linked), 0.0f);
    }
  }
  return goes_on;
}

// Adds what one bounce finds to `combined` and to the film's other passes. Returns whether the path
// goes on.
KERNEL_FN bool advance_path(const SceneView *scene, FilmView film, Path *path, float4 *combined) {
  if (take_one_bounce(scene, film, path, combined)) {
    return true;
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES) && path_must_start_over(scene, path)) {
    start_over(scene, path);
    return true;
  }
  return false;
}

KERNEL_END
