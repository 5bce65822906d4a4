// Where objects and the camera are at a time.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

KERNEL_FN Transform motion_at(const SceneView *scene, KernelMotion motion, float time) {
  const float steps = time * (float)motion.steps;
  const uint step = min((uint)steps, motion.steps - 1);
  GLOBAL const Transform *ends = ADDRESS(scene, motions, motion.first + step);
  return transform_between(ends[0], ends[1], steps - (float)step);
}

KERNEL_FN bool object_moves(const SceneView *scene, uint object) {
  return HAS_FEATURE(scene, MOTION) && FETCH(scene, objects, object).motion.steps != 0;
}

KERNEL_FN Transform object_to_world(const SceneView *scene, uint object, float time) {
  if (HAS_FEATURE(scene, MOTION) && object_moves(scene, object)) {
    return motion_at(scene, FETCH(scene, objects, object).motion, time);
  }
  return FETCH(scene, objects, object).to_world;
}

KERNEL_FN Transform world_to_object(const SceneView *scene, uint object, float time) {
  if (HAS_FEATURE(scene, MOTION) && object_moves(scene, object)) {
    return transform_inverse(object_to_world(scene, object, time));
  }
  return FETCH(scene, objects, object).to_object;
}

KERNEL_FN Transform camera_to_world(const SceneView *scene, float time) {
  if (HAS_FEATURE(scene, MOTION) && scene->constants->camera.motion.steps != 0) {
    return motion_at(scene, scene->constants->camera.motion, time);
  }
  return scene->constants->camera.to_world;
}

KERNEL_FN Transform world_to_camera(const SceneView *scene, float time) {
  if (HAS_FEATURE(scene, MOTION) && scene->constants->camera.motion.steps != 0) {
    return transform_inverse(camera_to_world(scene, time));
  }
  return scene->constants->camera.to_camera;
}

KERNEL_END
