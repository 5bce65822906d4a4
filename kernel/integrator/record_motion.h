// The passes of motion from frame to frame: the vector pass, and those for temporal denoisers.
#pragma once

#include "kernel/geometry/frame_motion.h"
#include "kernel/integrator/path.h"

KERNEL_BEGIN

// An orthographic view has no vanishing points. As in Cycles, its background is this far away.
#define PARALLEL_BACKGROUND_DISTANCE 1e4f

KERNEL_FN void record_surface_motion(const SceneView *scene, FilmView film, uint pixel,
                                     const ShadingPoint *point) {
  if (!knows_other_frames(scene)) {
    return;
  }
  const float3 now = tracked_position(scene, point);
  for (uint frame = FRAME_BEFORE; frame <= FRAME_AFTER; frame++) {
    const float3 motion =
        motion_to_frame(scene, now, position_in_frame(scene, point, now, frame), frame);
    film_add_vector(scene, film, PASS_MOTION_BEFORE + frame, pixel,
                    make_float3(motion.x, motion.y, 1.0f));
    if (frame == FRAME_BEFORE) {
      film_add_vector(scene, film, PASS_GUIDE_MOTION, pixel, motion);
    }
  }
}

// The pixels of a direction in the camera's space, from the bottom left corner. As in Cycles, they
// are not divided by its depth.
KERNEL_FN float3 undivided_pixels(const SceneView *scene, float3 direction) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const float3 middle = make_float3(camera->optics.film_x, camera->optics.film_y, 1.0f);
  const float3 half_size = make_float3((float)camera->width, (float)camera->height, 0.0f) * 0.5f;
  return (picture_offset(scene, middle, direction) + half_size) * direction.z;
}

KERNEL_FN void record_background_motion(const SceneView *scene, FilmView film, const Path *path) {
  if (!knows_other_frames(scene)) {
    return;
  }
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const float3 now = transform_direction(camera->to_camera, path->ray.direction);
  const float3 then =
      transform_direction(camera_in_frame(scene, FRAME_BEFORE), path->ray.direction);
  float3 motion = splat3(0.0f);
  if (camera->optics.view == VIEW_ORTHOGRAPHIC) {
    const float3 distant = path->ray.origin + path->ray.direction * PARALLEL_BACKGROUND_DISTANCE;
    motion = motion_to_frame(scene, distant, distant, FRAME_BEFORE);
  } else if (camera->optics.view == VIEW_PERSPECTIVE) {
    motion = undivided_pixels(scene, then) - undivided_pixels(scene, now);
  } else {
    motion = picture_offset(scene, now, then);
  }
  film_add_vector(scene, film, PASS_GUIDE_MOTION, path->pixel,
                  make_float3(motion.x, motion.y, 0.0f));
}

// The motion of a point's image in the surface that the path came from, which is taken to be flat
// and to keep still: Hirvonen et al. 2019, "Accurate Real-Time Specular Reflections with Radiance
// Caching".
KERNEL_FN void record_mirrored_motion(const SceneView *scene, FilmView film, const Path *path,
                                      const ShadingPoint *point) {
  if (!knows_other_frames(scene) || path->mirror_normal == NO_INDEX ||
      (path->ray.kind & RAY_REFLECTION) == 0) {
    return;
  }
  const float3 normal = decode_direction(path->mirror_normal);
  const float3 origin = path->ray.origin;
  const float3 now = tracked_position(scene, point);
  const float3 then = position_in_frame(scene, point, now, FRAME_BEFORE);
  const float3 motion = motion_to_frame(scene, origin - mirror(now - origin, normal),
                                        origin - mirror(then - origin, normal), FRAME_BEFORE);
  film_add_vector(scene, film, PASS_GUIDE_MIRRORED_MOTION, path->pixel,
                  make_float3(motion.x, motion.y, 0.0f));
}

KERNEL_END
