// Step: a new path from the camera.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/camera/camera.h"
#include "kernel/integrator/path.h"

KERNEL_BEGIN

// The host knows the volumes at the camera's middle. A ray may start elsewhere: on a lens, a near
// plane, or an orthographic view's.
KERNEL_FN VolumeStack volumes_at_start(const SceneView *scene, const Ray *ray) {
  VolumeStack stack;
  for (uint i = 0; i < MAX_NESTED_VOLUMES; i++) {
    stack.entries[i] = scene->constants->integrator.volumes_at_camera[i];
  }
  const float3 middle = transform_origin(scene->constants->camera.to_world);
  const float3 line = ray->origin + ray->direction * ray->t_min - middle;
  Ray probe = ray_from(middle, normalize_or(line, ray->direction));
  probe.t_max = length(line);
  probe.time = ray->time;
  for (uint i = 0; i < MAX_CROSSINGS; i++) {
    const Hit hit = trace_aside(scene, probe);
    if (!is_primitive(hit.primitive)) {
      break;
    }
    const ShadingPoint point = point_at_hit(scene, &probe, &hit);
    cross_boundary(scene, &point, &stack);
    ray_pass_through(&probe, &hit);
  }
  return stack;
}

SHARED_CALL void start_path(const SceneView *scene, uint pixel, uint sample, Path *path) {
  reset_path(pixel, sample, path);
  const float3 random = path_random(scene, path, RANDOM_CAMERA);
  // As in Cycles, the sample that gives depth and position is through the pixel's middle.
  const float3 in_pixel = sample == 0 ? make_float3(0.5f, 0.5f, random.z) : random;
  const float3 on_lens =
      HAS_FEATURE(scene, CAMERAS) ? path_random(scene, path, RANDOM_LENS) : splat3(0.0f);
  if (!camera_ray(scene, pixel, in_pixel, on_lens, &path->ray)) {
    path->throughput = splat3(0.0f);
  }
  path->ray.kind = RAY_CAMERA;
  // As in Cycles, a texel is in no volume but the world's.
  if (HAS_FEATURE(scene, BAKE) && is_texel(scene, pixel)) {
    path->ray.kind = RAY_AIMED;
    path->ray.source = texel_primitive(scene, pixel);
    path->beam_growth = texel_width(scene, pixel);
    return;
  }
  if (HAS_FEATURE(scene, VOLUMES)) {
    path->volumes = volumes_at_start(scene, &path->ray);
  }
}

// For a path that has ended: whether it goes on, from the camera again. See catcher.h.
KERNEL_FN bool path_must_start_over(const SceneView *scene, const Path *path) {
  return HAS_FEATURE(scene, LIGHT_PASSES) && HAS_FEATURE(scene, VISIBILITY) &&
         path->shares.pass == PASS_CATCHER_LIT;
}

KERNEL_FN void start_over(const SceneView *scene, Path *path) {
  start_path(scene, path->pixel, path->sample, path);
  path->shares = all_light_to(NO_INDEX);
  path->guide_throughput = splat3(0.0f);
}

KERNEL_END
