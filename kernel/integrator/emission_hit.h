// Emission that a path runs into, weighed by MIS against the light sample that could have found it.
// Lamps are not in the BVH: they have a small tree of their own, walked without a stack.
#pragma once

#include "kernel/bvh/visibility.h"
#include "kernel/camera/camera.h"
#include "kernel/film/clamp.h"
#include "kernel/integrator/bake.h"
#include "kernel/svm/values.h"

KERNEL_BEGIN

// What reaches the pixel of radiance that light sampling finds with density `light_pdf`.
KERNEL_FN float3 emission_hit(const SceneView *scene, const Path *path, float3 radiance,
                              float light_pdf) {
  if (HAS_FEATURE(scene, BAKE) && path->bounces.all == 1 && bake_drops_direct_light(scene)) {
    return splat3(0.0f);
  }
  const uint strategy = scene->constants->integrator.strategy;
  float weight = 1.0f;
  if (path->bsdf_pdf > 0.0f && light_pdf > 0.0f && strategy != STRATEGY_BSDF_ONLY) {
    weight = strategy == STRATEGY_MIS ? mis_weight(path->bsdf_pdf, light_pdf) : 0.0f;
  }
  return clamp_light(scene, path->throughput * radiance * weight, path->bounces.all > 1);
}

KERNEL_FN bool ray_meets_box(const Ray *ray, float3 inverse, float t_max, float3 low, float3 high) {
  const float3 to_low = (low - ray->origin) * inverse;
  const float3 to_high = (high - ray->origin) * inverse;
  return fmax(max_component(fmin(to_low, to_high)), ray->t_min) <=
         fmin(min_component(fmax(to_low, to_high)), t_max) * (1.0f + BVH_PADDING);
}

// Visits the lamps that a ray may hit before `t_max`: suns first, then the tree of the others.
// `cursor` starts at zero. Returns NO_INDEX after the last.
KERNEL_FN uint next_lamp(const SceneView *scene, const Ray *ray, float t_max, uint *cursor) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  if (*cursor < lights->sun_count && t_max == FAR_AWAY) {
    return (*cursor)++;
  }
  if (!HAS_FEATURE(scene, LAMPS)) {
    return NO_INDEX;
  }
  const float3 inverse = inverse_direction(ray->direction);
  uint index = max(*cursor, lights->sun_count) - lights->sun_count;
  while (index < lights->lamp_node_count) {
    const KernelLampNode node = FETCH(scene, lamp_nodes, index);
    const bool meets = ray_meets_box(ray, inverse, t_max, unpack3(node.low), unpack3(node.high));
    index = meets ? index + 1 : node.after_subtree;
    if (meets && node.lamp != NO_INDEX) {
      *cursor = lights->sun_count + index;
      return node.lamp;
    }
  }
  return NO_INDEX;
}

KERNEL_FN LightConnection lamp_intersect(const SceneView *scene, GLOBAL const KernelLamp *lamp,
                                         const Ray *ray) {
  if (!HAS_FEATURE(scene, LAMPS) || lamp->type == LAMP_SUN) {
    return sun_intersect(lamp, ray->direction);
  }
  return lamp->type == LAMP_AREA ? area_lamp_intersect(lamp, ray->origin, ray->direction)
                                 : point_lamp_intersect(scene, lamp, ray->origin, ray->direction);
}

// Lamps do not stop a ray. Unless told otherwise, camera rays do not see them.
KERNEL_FN bool may_see_lamps(const SceneView *scene, const Path *path) {
  return path->bounces.all > 0 || HAS_FEATURE(scene, VISIBILITY);
}

typedef struct {
  float3 radiance; // Zero if the ray does not see the lamp.
  float pdf;
  float distance;
} LampHit;

KERNEL_FN LampHit hit_lamp(const SceneView *scene, const Path *path, uint index, float t_max) {
  GLOBAL const KernelLamp *lamp = ADDRESS(scene, lamps, index);
  const LightConnection connection = lamp_intersect(scene, lamp, &path->ray);
  bool in_reach = connection.distance > path->ray.t_min && connection.distance <= t_max;
  if (HAS_FEATURE(scene, AMBIENT) && lamp->type != LAMP_SUN) {
    in_reach = in_reach && connection.distance <= path->ray.t_max;
  }
  bool hidden = (HAS_FEATURE(scene, VISIBILITY) && is_hidden(lamp->hidden_from, path->ray.kind)) ||
                path_is_unlit_by(scene, path, lamp->object);
  // As in Cycles, a bounce ray that went into a lamp and scattered there does not meet it again.
  if (HAS_FEATURE(scene, VOLUMES) && (path->ray.kind & RAY_VOLUME_SCATTER) != 0 &&
      path->bounces.all > 1) {
    hidden = hidden || ((lamp->flags & LAMP_SPHERE) != 0 &&
                        length(path->ray.origin - unpack3(lamp->position)) < lamp->radius);
  }
  const bool allowed =
      (lamp->flags & LAMP_VISIBLE) != 0 && path->bounces.all <= lamp->max_bounces + 1 && !hidden;
  LampHit found = {splat3(0.0f), 0.0f, connection.distance};
  if (connection.pdf > 0.0f && in_reach && allowed) {
    found.radiance = unpack3(lamp->emission) * connection.scale;
    found.pdf = connection.pdf * lamp_probability(scene, path_receiver(path), index);
    if (HAS_FEATURE(scene, SHADED_LIGHTS) && lamp->shader != NO_INDEX) {
      ShadingPoint point = point_on_shaded_lamp(scene, lamp, path->ray.origin, &connection);
      point.ray_length = connection.distance;
      point.bounces = path->bounces;
      found.radiance *= shader_emission(scene, &point);
    }
  }
  return found;
}

// Such a lamp is left to linked_lamp_ray(), or after a volume to light samples.
KERNEL_FN bool bounce_skips_lamp(const SceneView *scene, const Path *path, uint index) {
  return HAS_FEATURE(scene, LINKS) && path->bounces.all > 0 &&
         has_shadow_links(scene, FETCH(scene, lamps, index).object);
}

// As emission_hit(), and also gives it to the emitter's light group.
KERNEL_FN float3 gather_emission(const SceneView *scene, FilmView film, const Path *path,
                                 uint emitter, float3 radiance, float light_pdf) {
  const float3 light = emission_hit(scene, path, radiance, light_pdf);
  add_to_light_group(scene, film, path->pixel, &path->shares, emitter, light);
  return light;
}

// Whether the ray leaves the scene, or the camera's view of it.
KERNEL_FN bool path_misses(const SceneView *scene, const Path *path, const Hit *hit) {
  const bool from_camera = path->bounces.all == 0 && !path_is_under_surface(scene, path) &&
                           !path_passed_portal(scene, path);
  return !is_primitive(hit->primitive) || (from_camera && camera_clips(scene, &path->ray, hit->t));
}

KERNEL_END
