// Step: a bounce ray towards lamps with shadow links. The path's own ray stops at whatever it
// meets, so their light needs a shadow ray, which stops only at their blockers.
#pragma once

#include "kernel/integrator/connect.h"
#include "kernel/integrator/emission_hit.h"

KERNEL_BEGIN

// For a path that has just left a surface. Of several lamps in line, one is picked by its light.
// Returns whether there is a ray to trace.
KERNEL_FN bool linked_lamp_ray(const SceneView *scene, const Path *path, ShadowPath *shadow) {
  if (!has_links(scene) || path->bounces.all == 0 || path->ray.t_min > 0.0f ||
      path_is_under_surface(scene, path)) {
    return false;
  }
  uint seed = path_seed(scene, path, SEED_LINKED_LAMP);
  float3 chosen_light = splat3(0.0f); // Over its own size.
  float chosen_distance = 0.0f;
  uint emitter = NO_INDEX;
  float total = 0.0f;
  uint cursor = 0;
  for (uint index; (index = next_lamp(scene, &path->ray, FAR_AWAY, &cursor)) != NO_INDEX;) {
    if (!bounce_skips_lamp(scene, path, index)) {
      continue;
    }
    const LampHit found = hit_lamp(scene, path, index, FAR_AWAY);
    const float3 light = emission_hit(scene, path, found.radiance, found.pdf);
    const float size = max_component(fabs(light));
    total += size;
    if (next_random(&seed) * total < size) {
      chosen_light = light * safe_divide(1.0f, size);
      chosen_distance = found.distance;
      emitter = FETCH(scene, lamps, index).object;
    }
  }
  shadow->ray = ray_from(path->ray.origin, path->ray.direction);
  shadow->ray.t_max = chosen_distance;
  shadow->ray.source.id = path->ray.source.id;
  shadow->ray.source.instance = path->ray.source.instance;
  branch_shadow(path, emitter, shadow);
  shadow->ray.kind |= RAY_TO_LINKED_LAMP;
  shadow->light = chosen_light * total;
  shadow->indirect = path->bounces.all > 1;
  shadow->seed = seed;
  return emitter != NO_INDEX;
}

KERNEL_END
