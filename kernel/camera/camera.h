// The camera. A pinhole with a box filter, which needs no feature, has short code of its own.
#pragma once

#include "kernel/bvh/aimed.h"
#include "kernel/camera/optics.h"
#include "kernel/camera/texel.h"

KERNEL_BEGIN

// `in_pixel`, whose z picks the time, and the x and y of `on_lens` are uniform numbers. Returns
// false if the pixel sees nothing; the ray is valid even then.
KERNEL_FN bool camera_ray(const SceneView *scene, uint pixel, float3 in_pixel, float3 on_lens,
                          Ray *ray) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  if (HAS_FEATURE(scene, BAKE) && is_texel(scene, pixel)) {
    return texel_ray(scene, pixel, in_pixel, ray);
  }
  const uint row = pixel / camera->width;
  const uint column = pixel - row * camera->width;
  if (HAS_FEATURE(scene, CAMERAS)) {
    return optics_ray(scene, column, row, in_pixel, on_lens, ray);
  }
  const float time = HAS_FEATURE(scene, MOTION) ? time_of(moment_at(in_pixel.z)) : MID_SHUTTER;
  const float x = (float)column + 0.5f + (in_pixel.x - 0.5f) * camera->filter_width;
  const float y = (float)row + 0.5f + (in_pixel.y - 0.5f) * camera->filter_width;
  const float3 in_camera =
      make_float3((x - 0.5f * (float)camera->width) * camera->pixel_size,
                  (0.5f * (float)camera->height - y) * camera->pixel_size, 1.0f);
  const Transform to_world = camera_to_world(scene, time);
  *ray = ray_from(transform_origin(to_world), normalize(transform_direction(to_world, in_camera)));
  ray->time = time;
  ray->t_min = camera->near_clip * length(in_camera);
  return true;
}

// Of a pixel's beam.
KERNEL_FN float width_at_camera(const SceneView *scene) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  return HAS_FEATURE(scene, CAMERAS) && is_panorama(&camera->optics) ? 0.0f
                                                                     : camera->optics.beam_width;
}

// By which a pixel's beam opens. As in Cycles, it is the mean of the steps to the next column's ray
// and to the next row's, whatever the aperture.
KERNEL_FN float pixel_angle(const SceneView *scene, uint pixel) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  if (HAS_FEATURE(scene, BAKE) && is_texel(scene, pixel)) {
    return 0.0f;
  }
  const uint row = pixel / camera->width;
  const float2 p = film_at(camera, (float)(pixel - row * camera->width) + 0.5f, (float)row + 0.5f);
  if (HAS_FEATURE(scene, CAMERAS) && is_panorama(&camera->optics)) {
    return panorama_pixel_angle(camera, p);
  }
  const float slant =
      0.5f * (sqrt(1.0f + p.x * p.x) + sqrt(1.0f + p.y * p.y)) / (1.0f + p.x * p.x + p.y * p.y);
  return camera->pixel_size * slant;
}

// How far along a camera ray the far clip is. Asking after the trace spares every ray a stored
// t_max.
KERNEL_FN float camera_reach(const SceneView *scene, const Ray *ray) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  if (HAS_FEATURE(scene, BAKE) && is_aimed(ray)) {
    return FAR_AWAY;
  }
  if (HAS_FEATURE(scene, CAMERAS) && camera->optics.view != VIEW_PERSPECTIVE) {
    return fmin(camera->far_clip, FAR_AWAY);
  }
  const float cosine =
      normalize(transform_direction(world_to_camera(scene, ray->time), ray->direction)).z;
  return fmin(camera->far_clip / fabs(cosine), FAR_AWAY);
}

KERNEL_FN bool camera_clips(const SceneView *scene, const Ray *ray, float t) {
  return t > camera_reach(scene, ray);
}

// From camera space to window coordinates, which usually go from 0 to 1 across the frame.
KERNEL_FN float3 camera_to_window(const SceneView *scene, float3 in_camera) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  if (HAS_FEATURE(scene, CAMERAS)) {
    CONSTANT const KernelOptics *optics = &camera->optics;
    const float2 film = film_position(optics, in_camera);
    const float x = optics->window_x + safe_divide(film.x - optics->film_x, optics->film_width);
    const float y = optics->window_y + safe_divide(film.y - optics->film_y, optics->film_height);
    return make_float3(interpolate(camera->window[0], camera->window[2], x),
                       interpolate(camera->window[1], camera->window[3], y), 0.0f);
  }
  const float to_pixels = safe_divide(1.0f, in_camera.z * camera->pixel_size);
  return make_float3(0.5f + in_camera.x * to_pixels / (float)camera->width,
                     0.5f + in_camera.y * to_pixels / (float)camera->height, 0.0f);
}

KERNEL_END
