// Stage: a ray has been traced. Run the shader at its end, and gather the light it found: lamps on
// the way, then the surface's emission, or the suns and the world.
#pragma once

#include "kernel/film/clamp.h"
#include "kernel/integrator/path.h"
#include "kernel/light/sample.h"
#include "kernel/svm/surface.h"

KERNEL_BEGIN

// Where the path last scattered.
KERNEL_FN Receiver path_receiver(const Path *path) {
  const Receiver receiver = {path->ray.origin, path->receiver_normal};
  return receiver;
}

// What reaches the pixel of radiance that light sampling finds with density `light_pdf`.
KERNEL_FN float3 found_light(const SceneView *scene, const Path *path, float3 radiance,
                             float light_pdf) {
  const uint strategy = scene->constants->integrator.strategy;
  float weight = 1.0f;
  if (path->bsdf_pdf > 0.0f && light_pdf > 0.0f && strategy != STRATEGY_BSDF_ONLY) {
    weight = strategy == STRATEGY_MIS ? mis_weight(path->bsdf_pdf, light_pdf) : 0.0f;
  }
  return clamp_light(scene, path->throughput * radiance * weight, path->bounces > 1);
}

KERNEL_FN bool ray_meets_box(const Ray *ray, float3 inverse, float t_max, float3 low, float3 high) {
  const float3 to_low = (low - ray->origin) * inverse;
  const float3 to_high = (high - ray->origin) * inverse;
  return fmax(largest(fmin(to_low, to_high)), ray->t_min) <=
         fmin(smallest(fmax(to_low, to_high)), t_max) * (1.0f + BVH_PADDING);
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

// Lamps do not stop a ray, and camera rays do not see them.
KERNEL_FN float3 light_from_lamps(const SceneView *scene, const Path *path, float t_max) {
  float3 sum = splat3(0.0f);
  uint cursor = 0;
  while (path->bounces > 0) {
    const uint index = next_lamp(scene, &path->ray, t_max, &cursor);
    if (index == NO_INDEX) {
      break;
    }
    GLOBAL const KernelLamp *lamp = ADDRESS(scene, lamps, index);
    const LightConnection connection = lamp_intersect(scene, lamp, &path->ray);
    const bool in_reach = connection.distance > path->ray.t_min && connection.distance <= t_max;
    const bool allowed =
        (lamp->flags & LAMP_VISIBLE) != 0 && path->bounces <= lamp->max_bounces + 1;
    if (connection.pdf > 0.0f && in_reach && allowed) {
      float3 radiance = unpack3(lamp->emission) * connection.scale;
      if (HAS_FEATURE(scene, SHADED_LIGHTS) && lamp->shader != NO_INDEX) {
        const ShadingPoint point = point_on_lamp(lamp, path->ray.origin, &connection);
        radiance *= shader_emission(scene, &point);
      }
      sum += found_light(scene, path, radiance,
                         connection.pdf * lamp_probability(scene, path_receiver(path), index));
    }
  }
  return sum;
}

// Returns what the combined pass gains. The path goes on if closures_albedo() is then positive.
KERNEL_FN float4 arrive(const SceneView *scene, const Path *path, const Hit *hit,
                        ShadingPoint *point, Closures *closures) {
  const bool from_camera = path->bounces == 0;
  const bool missed = hit->primitive.triangle == NO_INDEX ||
                      (from_camera && camera_clips(scene, &path->ray, hit->t));
  float3 light = light_from_lamps(scene, path, missed ? FAR_AWAY : hit->t);

  *point =
      missed ? point_in_world(scene, path->ray.direction) : point_at_hit(scene, &path->ray, hit);
  point->footprint = camera_footprint(scene, path->travelled + (missed ? 1.0f : hit->t));
  const bool at_limit = (path->flags & (PATH_EMISSION_ONLY | PATH_LAST_SURFACE)) != 0;
  shader_closures(scene, point, !missed && !at_limit, closures);
  if (!HAS_FEATURE(scene, TRANSPARENCY) || missed || (path->flags & PATH_LAST_SURFACE) != 0) {
    closures->transparency = splat3(0.0f);
  }

  if (missed && from_camera && scene->constants->integrator.transparent_background != 0) {
    return with_w(light, average(path->throughput));
  }
  if (!is_zero(closures->emission)) {
    const float light_pdf =
        path->bsdf_pdf > 0.0f ? light_pdf_at(scene, path_receiver(path), point, hit->t) : 0.0f;
    light += found_light(scene, path, closures->emission, light_pdf);
  }
  return with_w(light, 0.0f);
}

KERNEL_END
