// Light linking, shadow linking and light groups: which objects an emitter lights, which ones
// shadow it, and which pass shows its light. An object of NO_INDEX is the world.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// A program may have the feature although its scene has no such records.
KERNEL_FN bool has_links(const SceneView *scene) {
  return HAS_FEATURE(scene, LINKS) && scene->constants->integrator.has_links != 0;
}

KERNEL_FN GLOBAL const KernelLinks *links_of(const SceneView *scene, uint object) {
  return ADDRESS(scene, object_links, FETCH(scene, objects, object).flags >> OBJECT_FLAG_BITS);
}

KERNEL_FN bool is_among(GLOBAL const uint *sets, uint set) {
  return (sets[set / 32] >> (set % 32) & 1U) != 0;
}

KERNEL_FN bool is_unlit_by(const SceneView *scene, uint receiver, uint emitter) {
  if (HAS_FEATURE(scene, LINKS) && has_links(scene) && emitter != NO_INDEX) {
    return is_among(links_of(scene, emitter)->unlit_sets,
                    receiver != NO_INDEX ? links_of(scene, receiver)->receiver_set : 0);
  }
  return false;
}

KERNEL_FN bool lets_light_pass(const SceneView *scene, uint blocker, uint emitter) {
  if (HAS_FEATURE(scene, LINKS) && emitter != NO_INDEX && has_links(scene)) {
    return is_among(links_of(scene, emitter)->unblocking_sets,
                    links_of(scene, blocker)->blocker_set);
  }
  return false;
}

// Then a bounce ray may be stopped by something that its light passes.
KERNEL_FN bool has_shadow_links(const SceneView *scene, uint emitter) {
  if (HAS_FEATURE(scene, LINKS) && has_links(scene) && emitter != NO_INDEX) {
    GLOBAL const uint *sets = links_of(scene, emitter)->unblocking_sets;
    return (sets[0] | sets[1]) != 0;
  }
  return false;
}

// One of CAUSTIC_*.
KERNEL_FN bool has_caustic_role(const SceneView *scene, uint object, uint role) {
  if (HAS_FEATURE(scene, CAUSTICS) && has_links(scene)) {
    return ((object != NO_INDEX ? links_of(scene, object)->caustic_roles
                                : scene->constants->integrator.world_caustic_roles) &
            role) != 0;
  }
  return false;
}

// Among the film's AOVs, or NO_INDEX.
KERNEL_FN uint light_group_of(const SceneView *scene, uint emitter) {
  if (HAS_FEATURE(scene, LINKS) && has_links(scene)) {
    return emitter != NO_INDEX ? links_of(scene, emitter)->light_group
                               : scene->constants->integrator.world_light_group;
  }
  return NO_INDEX;
}

KERNEL_END
