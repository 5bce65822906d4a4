// The perspective camera. It looks along its +Z, with +X to the right and +Y up.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// `u` and `v` place the ray within the pixel's filter.
KERNEL_FN Ray camera_ray(const SceneView *scene, uint pixel, float u, float v) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const uint row = pixel / camera->width;
  const uint column = pixel - row * camera->width;
  const float x = (float)column + 0.5f + (u - 0.5f) * camera->filter_width;
  const float y = (float)row + 0.5f + (v - 0.5f) * camera->filter_width;
  const float3 in_camera =
      make_float3((x - 0.5f * (float)camera->width) * camera->pixel_size,
                  (0.5f * (float)camera->height - y) * camera->pixel_size, 1.0f);
  Ray ray;
  ray.origin = transform_origin(camera->to_world);
  ray.direction = unit(transform_direction(camera->to_world, in_camera));
  ray.t_min = camera->near_clip * norm(in_camera);
  ray.t_max = FAR_AWAY;
  ray.source = no_primitive();
  return ray;
}

// Whether the point at `t` along a camera ray is behind the far plane. Asking after the trace
// spares every ray a stored t_max.
KERNEL_FN bool camera_clips(const SceneView *scene, float3 direction, float t) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  return t * unit(transform_direction(camera->to_camera, direction)).z > camera->far_clip;
}

// From camera space to the frame: 0 to 1 from its bottom left corner.
KERNEL_FN float3 camera_to_window(const SceneView *scene, float3 in_camera) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const float to_pixels = safe_divide(1.0f, in_camera.z * camera->pixel_size);
  return make_float3(0.5f + in_camera.x * to_pixels / (float)camera->width,
                     0.5f + in_camera.y * to_pixels / (float)camera->height, 0.0f);
}

KERNEL_END
