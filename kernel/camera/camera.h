// The perspective camera. It looks along its +Z, with +X to the right and +Y up.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// The x and y of `in_pixel` and `on_lens` are uniform numbers. Returns false if the pixel sees
// nothing; the ray is valid even then.
KERNEL_FN bool camera_ray(const SceneView *scene, uint pixel, float3 in_pixel, float3 on_lens,
                          Ray *ray) {
  (void)on_lens;
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const uint row = pixel / camera->width;
  const uint column = pixel - row * camera->width;
  const float x = (float)column + 0.5f + (in_pixel.x - 0.5f) * camera->filter_width;
  const float y = (float)row + 0.5f + (in_pixel.y - 0.5f) * camera->filter_width;
  const float3 in_camera =
      make_float3((x - 0.5f * (float)camera->width) * camera->pixel_size,
                  (0.5f * (float)camera->height - y) * camera->pixel_size, 1.0f);
  *ray = ray_from(transform_origin(camera->to_world),
                  unit(transform_direction(camera->to_world, in_camera)));
  ray->t_min = camera->near_clip * norm(in_camera);
  return true;
}

// The width of a pixel's beam, `distance` along its path.
KERNEL_FN float camera_footprint(const SceneView *scene, float distance) {
  return scene->constants->camera.pixel_size * distance;
}

// Whether the point at `t` along a camera ray is behind the far plane. Asking after the trace
// spares every ray a stored t_max.
KERNEL_FN bool camera_clips(const SceneView *scene, const Ray *ray, float t) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  return t * unit(transform_direction(camera->to_camera, ray->direction)).z > camera->far_clip;
}

// From camera space to the frame: 0 to 1 from its bottom left corner.
KERNEL_FN float3 camera_to_window(const SceneView *scene, float3 in_camera) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const float to_pixels = safe_divide(1.0f, in_camera.z * camera->pixel_size);
  return make_float3(0.5f + in_camera.x * to_pixels / (float)camera->width,
                     0.5f + in_camera.y * to_pixels / (float)camera->height, 0.0f);
}

KERNEL_END
