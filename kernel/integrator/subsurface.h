// Step: under a surface. Each step of a walk is one ray of the path, which sees only the object.
// When one meets the surface, the path arrives there as from outside.
#pragma once

#include "kernel/closure/specular.h"
#include "kernel/integrator/beam.h"
#include "kernel/integrator/count.h"
#include "kernel/subsurface/probe.h"
#include "kernel/volume/phase.h"

KERNEL_BEGIN

// Refracted by a facet; half of the time for skin, diffusely.
KERNEL_FN float3 entry_direction(const SceneView *scene, const ShadingPoint *point,
                                 const SubsurfaceLobe *lobe, float3 random) {
  const float3 normal = corrected_normal(scene, point, lobe->normal);
  const bool is_skin = lobe->method == SUBSURFACE_SKIN;
  if (is_skin && random.z < 0.5f) {
    return sample_cosine_hemisphere(-normal, random.x, random.y);
  }
  const float3 facet =
      ggx_sample_facet(is_skin ? 1.0f : lobe->alpha, normal, point->incoming, random.x, random.y);
  return normalize(refracted_direction(point->incoming, facet, subsurface_ior(lobe)));
}

// The ray's length comes from the path's throughput, which must then stay as it is until the step
// ends.
KERNEL_FN void aim_walk(const SceneView *scene, Path *path) {
  const float3 random = path_random(scene, path, RANDOM_WALK + ((2 * path->walk.steps) << 20));
  path->ray.t_max = walk_step_length(&path->walk, path->throughput, random.y, random.x);
}

// Returns whether the path goes on.
KERNEL_FN bool go_under_surface(const SceneView *scene, Path *path, const Hit *hit,
                                const ShadingPoint *point, const SubsurfaceLobe *lobe) {
  advance_beam(scene, path, hit->t);
  const uint kind = (path->ray.kind & ~(uint)RAY_CAMERA) | RAY_LOCAL;
  const float3 random = path_random(scene, path, RANDOM_ENTRY);
  if (HAS_FEATURE(scene, BURLEY) && lobe->method == SUBSURFACE_BURLEY) {
    // The way out is known, so the walk is one short step through nothing.
    ShadingPoint exit = *point;
    path->throughput *= probe_surface(scene, point, subsurface_reach(lobe), random,
                                      path_seed(scene, path, SEED_PROBE), &exit);
    const Walk step = {splat3(0.0f), splat3(1.0f), 0.0f, 0};
    path->walk = step;
    path->ray = ray_from(exit.position - exit.geometric_normal * (2.0f * exit.error),
                         exit.geometric_normal);
    path->ray.t_max = 8.0f * exit.error;
  } else {
    path->walk = start_walk(lobe, &path->throughput);
    path->ray = spawn_ray(point, entry_direction(scene, point, lobe, random));
    if (!(dot(path->ray.direction, point->geometric_normal) < 0.0f)) {
      return false;
    }
    aim_walk(scene, path);
  }
  path->ray.kind = kind;
  path->ray.time = point->time;
  path->ray.object = point->object;
  path->flags = (path->flags | PATH_UNDER_SURFACE) & ~(uint)PATH_SEES_BACKGROUND;
  return ++path->crossings < MAX_CROSSINGS && path_survives(scene, path, false);
}

// For a step that met the surface.
KERNEL_FN void come_out_of_surface(Path *path, const Hit *hit) {
  path->throughput *= walk_step_weight(&path->walk, path->throughput, hit->t, false);
  path->ray.kind &= ~(uint)RAY_LOCAL;
}

// For a step that did not. Returns whether the path goes on.
KERNEL_FN bool walk_on(const SceneView *scene, Path *path) {
  Ray *ray = &path->ray;
  path->throughput *= walk_step_weight(&path->walk, path->throughput, ray->t_max, true);
  count_walk_step(&path->walk);
  const float3 random = path_random(scene, path, RANDOM_WALK + ((2 * path->walk.steps - 1) << 20));
  // Long walks have lost most of their light.
  const float survival = fmin(8.0f * max_component(fabs(path->throughput)), 1.0f);
  if (random.z >= survival || path->walk.steps == MAX_WALK_STEPS) {
    return false;
  }
  path->throughput /= survival;
  ray->origin += ray->direction * ray->t_max;
  ray->direction = turned_direction(
      ray->direction, henyey_greenstein_haversine(path->walk.anisotropy, random.x), random.y);
  ray->source = no_primitive();
  aim_walk(scene, path);
  return path_survives(scene, path, false);
}

KERNEL_END
