// Where a point is in the frames before and after this one, in the world and in the picture.
#pragma once

#include "kernel/camera/view.h"
#include "kernel/geometry/attribute.h"

KERNEL_BEGIN

enum { FRAME_BEFORE, FRAME_AFTER };

// Motion that is blurred says nothing of other frames.
KERNEL_FN bool knows_other_frames(const SceneView *scene) {
  return scene->constants->film.other_cameras != NO_INDEX;
}

// As in Cycles, a curve or a sphere moves as its core does.
KERNEL_FN float3 tracked_position(const SceneView *scene, const ShadingPoint *point) {
  if (HAS_FEATURE(scene, RARE_GEOMETRY) && has_radius(scene, point)) {
    return core_of(scene, point->primitive, point->u, point->time).center;
  }
  return point->position;
}

// `position` is the point's tracked_position().
KERNEL_FN float3 position_in_frame(const SceneView *scene, const ShadingPoint *point,
                                   float3 position, uint frame) {
  GLOBAL const KernelObject *object = ADDRESS(scene, objects, point->object);
  const uint words = FETCH(scene, shaders, point->shader).pass_words;
  const uint slot = FETCH(scene, svm_words, words + PASS_WORD_OFFSETS) + frame;
  position += transform_direction(object->to_world, xyz(attribute_value(scene, point, slot)));
  if (object->motion.first == 0) {
    return position;
  }
  return transform_point(FETCH(scene, motions, object->motion.first - 1 + frame), position);
}

// To the camera's space in that frame, with the frame's zoom undone.
KERNEL_FN Transform camera_in_frame(const SceneView *scene, uint frame) {
  return FETCH(scene, motions, scene->constants->film.other_cameras + frame);
}

// From one point of the camera's space to another: pixels to the right and upwards, and depth.
KERNEL_FN float3 picture_offset(const SceneView *scene, float3 from, float3 to) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  const float2 start = film_position(&camera->optics, from);
  const float2 end = film_position(&camera->optics, to);
  return make_float3(safe_divide(end.x - start.x, camera->optics.film_width) * (float)camera->width,
                     safe_divide(end.y - start.y, camera->optics.film_height) *
                         (float)camera->height,
                     to.z - from.z);
}

// The picture_offset() of what is at `now`, and in that frame at `then`.
KERNEL_FN float3 motion_to_frame(const SceneView *scene, float3 now, float3 then, uint frame) {
  return picture_offset(scene, transform_point(scene->constants->camera.to_camera, now),
                        transform_point(camera_in_frame(scene, frame), then));
}

KERNEL_END
