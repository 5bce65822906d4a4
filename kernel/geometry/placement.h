// Where objects and the camera are at a time.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// A call, since it has many uses.
KERNEL_CALL Transform between_steps(GLOBAL const Transform *ends, float along, bool inverted) {
  const Transform between = transform_between(ends[0], ends[1], along);
  return inverted ? transform_inverse(between) : between;
}

KERNEL_FN Transform motion_at(const SceneView *scene, KernelMotion motion, float time,
                              bool inverted) {
  const MotionPlace place = motion_place(motion.steps, time);
  return between_steps(ADDRESS(scene, motions, motion.first + place.step), place.along, inverted);
}

KERNEL_FN bool object_moves(const SceneView *scene, uint object) {
  return HAS_FEATURE(scene, MOTION) && FETCH(scene, objects, object).motion.steps != 0;
}

KERNEL_FN Transform object_to_world(const SceneView *scene, uint object, float time) {
  if (HAS_FEATURE(scene, MOTION) && object_moves(scene, object)) {
    return motion_at(scene, FETCH(scene, objects, object).motion, time, false);
  }
  return FETCH(scene, objects, object).to_world;
}

KERNEL_FN Transform world_to_object(const SceneView *scene, uint object, float time) {
  if (HAS_FEATURE(scene, MOTION) && object_moves(scene, object)) {
    return motion_at(scene, FETCH(scene, objects, object).motion, time, true);
  }
  return FETCH(scene, objects, object).to_object;
}

KERNEL_FN Transform camera_to_world(const SceneView *scene, float time) {
  if (HAS_FEATURE(scene, MOTION) && scene->constants->camera.motion.steps != 0) {
    return motion_at(scene, scene->constants->camera.motion, time, false);
  }
  return scene->constants->camera.to_world;
}

KERNEL_FN Transform world_to_camera(const SceneView *scene, float time) {
  if (HAS_FEATURE(scene, MOTION) && scene->constants->camera.motion.steps != 0) {
    return motion_at(scene, scene->constants->camera.motion, time, true);
  }
  return scene->constants->camera.to_camera;
}

KERNEL_END
