// Rays of any camera: through an importance-sampled pixel filter (Ernst, Stamminger and Greiner
// 2006, "Filter Importance Sampling"), a projection, and a thin lens.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/camera/view.h"
#include "kernel/geometry/placement.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

// In pixels from the pixel's centre. Offsets follow the filter, so every sample weighs the same
// (Ernst et al. 2006, "Filter Importance Sampling").
KERNEL_FN float sample_filter(const SceneView *scene, float u) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  if (camera->optics.filter != NO_INDEX) {
    const float steps = u * FILTER_STEPS;
    const uint step = min((uint)steps, FILTER_STEPS - 1U);
    GLOBAL const float *quantiles = ADDRESS(scene, tables, camera->optics.filter + step);
    u = interpolate(quantiles[0], quantiles[1], steps - (float)step);
  }
  return (u - 0.5f) * camera->filter_width;
}

// Uniform on the aperture. Unrotated, a polygon has the middle of a side on +X.
KERNEL_FN float2 sample_aperture(CONSTANT const KernelOptics *optics, float u, float v) {
  float2 point = sample_disc(u, v);
  if (optics->blades > 0.0f) {
    const float side = floor(u * optics->blades);
    const float along = u * optics->blades - side;
    const float2 start = unit_circle(optics->blade_turns + (side - 0.5f) / optics->blades);
    const float2 end = unit_circle(optics->blade_turns + (side + 0.5f) / optics->blades);
    point = make_float2(sqrt(v) * interpolate(start.x, end.x, along),
                        sqrt(v) * interpolate(start.y, end.y, along));
  }
  return make_float2(point.x * optics->aperture_x, point.y * optics->aperture_y);
}

// From the centre of the lens. A panorama's lens faces each direction, and is in focus on a sphere.
KERNEL_FN float3 lens_offset(CONSTANT const KernelOptics *optics, float3 direction, float3 random) {
  const float2 point = sample_aperture(optics, random.x, random.y);
  if (!is_panorama(optics)) {
    return make_float3(point.x, point.y, 0.0f);
  }
  const float3 across = normalize_or(make_float3(1.0f, 0.0f, 0.0f) - direction * direction.x,
                                     make_float3(0.0f, 1.0f, 0.0f));
  return across * point.x + cross(direction, across) * point.y;
}

// Moves a ray to one eye, in a space whose Z is up: Peleg, Ben-Ezra and Pritch 2001, "Omnistereo:
// Panoramic Stereo Imaging".
KERNEL_FN void move_to_eye(CONSTANT const KernelStereo *stereo, float3 *origin, float3 *direction) {
  float offset = stereo->eye_offset;
  if (stereo->pole_merge_to > 0.0f) {
    const float past = asin(fmin(fabs(direction->z), 1.0f)) - stereo->pole_merge_from;
    const float span = stereo->pole_merge_to - stereo->pole_merge_from;
    offset *= past >= span ? 0.0f : unit_circle(0.25f * safe_divide(fmax(past, 0.0f), span)).x;
  }
  const float3 eye =
      normalize_or(make_float3(direction->y, -direction->x, 0.0f), splat3(0.0f)) * offset;
  *origin += eye;
  if (stereo->convergence_distance > 0.0f) {
    *direction = normalize_or(*direction - eye / stereo->convergence_distance, *direction);
  }
}

// A rolling shutter starts at the top.
KERNEL_FN float sample_shutter(CONSTANT const KernelCamera *camera, uint row, float u) {
  CONSTANT const KernelShutter *shutter = &camera->shutter;
  const MotionPlace place = motion_place(SHUTTER_STEPS, u);
  const float time =
      interpolate(shutter->times[place.step], shutter->times[place.step + 1], place.along);
  const float of_row = ((float)row + 0.5f) / (float)camera->height;
  return time_of(moment_at(fmin(interpolate(of_row, time, shutter->row_exposure), BELOW_ONE)));
}

KERNEL_FN bool optics_ray(const SceneView *scene, uint column, uint row, float3 in_pixel,
                          float3 on_lens, Ray *ray) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  CONSTANT const KernelOptics *optics = &camera->optics;
  const float2 film = film_at(camera, (float)column + 0.5f + sample_filter(scene, in_pixel.x),
                              (float)row + 0.5f + sample_filter(scene, in_pixel.y));

  float time = MID_SHUTTER;
  float zoom = 1.0f;
  if (HAS_FEATURE(scene, MOTION)) {
    time = sample_shutter(camera, row, in_pixel.z);
    zoom += fabs(2.0f * time - 1.0f) *
            (time < MID_SHUTTER ? camera->shutter.opening_zoom : camera->shutter.closing_zoom);
  }

  float3 origin = splat3(0.0f);
  float3 direction = make_float3(film.x * zoom, film.y * zoom, 1.0f);
  if (optics->view == VIEW_ORTHOGRAPHIC) {
    origin = make_float3(film.x, film.y, 0.0f);
    direction = make_float3(0.0f, 0.0f, 1.0f);
  } else if (is_panorama(optics)) {
    direction = panorama_direction(optics, film.x, film.y);
  } else if (optics->is_distorted != 0) {
    direction = undistorted_direction(optics, make_float2(direction.x, direction.y));
  }
  const bool sees = !is_zero(direction);
  if (optics->aperture_y > 0.0f) {
    const float3 offset = lens_offset(optics, direction, on_lens);
    origin += offset;
    direction -= offset / optics->focus_distance;
  }
  float3 heading = normalize_or(direction, make_float3(0.0f, 0.0f, 1.0f));
  const bool is_stereo = camera->stereo.eye_offset != 0.0f;
  if (is_stereo && is_panorama(optics)) {
    move_to_eye(&camera->stereo, &origin, &heading);
  }
  const Transform to_world = camera_to_world(scene, time);
  *ray = ray_from(transform_point(to_world, origin),
                  normalize(transform_direction(to_world, heading)));
  if (is_stereo && !is_panorama(optics)) {
    move_to_eye(&camera->stereo, &ray->origin, &ray->direction);
  }
  ray->time = time;
  ray->t_min = camera->near_clip * (is_panorama(optics) ? 1.0f : length(direction));
  return sees;
}

KERNEL_END
