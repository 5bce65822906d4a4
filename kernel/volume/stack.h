// The volume stack: the volumes that a ray is inside, kept up to date at each boundary that it
// crosses.
#pragma once

#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

// Indices into `volumes`, in no order; NO_INDEX in the free places. The world's is not listed.
typedef struct {
  uint entries[MAX_NESTED_VOLUMES];
} VolumeStack;

KERNEL_FN VolumeStack no_volumes(void) {
  const VolumeStack stack = {
      {NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX}};
  return stack;
}

KERNEL_FN bool is_in_volume(const SceneView *scene, const VolumeStack *stack) {
  uint all = scene->constants->integrator.world_volume;
  for (uint i = 0; i < MAX_NESTED_VOLUMES; i++) {
    all &= stack->entries[i];
  }
  return all != NO_INDEX;
}

// For a ray that goes through the surface at `point`. A volume too many is not entered, and
// neither are points and curves, which cannot be left.
KERNEL_FN void cross_boundary(const SceneView *scene, const ShadingPoint *point,
                              VolumeStack *stack) {
  if (!shader_has(scene, point, SHADER_HAS_VOLUME) || has_radius(scene, point)) {
    return;
  }
  uint volume = FETCH(scene, objects, point->object).first_volume;
  while (FETCH(scene, volumes, volume).shader < point->shader) {
    volume++;
  }
  for (uint i = 0; i < MAX_NESTED_VOLUMES; i++) {
    stack->entries[i] = stack->entries[i] == volume ? NO_INDEX : stack->entries[i];
  }
  bool enters = (point->flags & POINT_BACKFACING) == 0;
  for (uint i = 0; i < MAX_NESTED_VOLUMES; i++) {
    const bool takes = enters && stack->entries[i] == NO_INDEX;
    stack->entries[i] = takes ? volume : stack->entries[i];
    enters = enters && !takes;
  }
}

KERNEL_END
