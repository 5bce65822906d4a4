// Which objects a ray sees.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/geometry/links.h"

KERNEL_BEGIN

// A ray that was transmitted counts as that alone, however rough the surface was.
KERNEL_FN bool is_hidden(uint hidden_from, uint ray_kind) {
  const uint counted = (ray_kind & RAY_TRANSMISSION) != 0 ? RAY_TRANSMISSION | RAY_BARE : ~0U;
  return (hidden_from & ray_kind & counted) != 0;
}

// As in Cycles, what is opaque and in blocker set 0 stops a bounce even where light samples pass.
KERNEL_FN bool stops_bounce(const SceneView *scene, const Ray *ray, Primitive primitive,
                            uint object) {
  return (ray->kind & RAY_TO_LINKED_LAMP) != 0 && links_of(scene, object)->blocker_set == 0 &&
         (primitive_part(scene, primitive).flags & PART_TRANSPARENT_SHADOW) == 0;
}

KERNEL_FN bool ray_ignores(const SceneView *scene, const Ray *ray, Primitive primitive) {
  uint object = primitive.instance;
  if (object == NO_INDEX) {
    object = primitive_part(scene, primitive).object;
  }
  if ((ray->kind & RAY_LOCAL) != 0) {
    return object != ray->object;
  }
  if (HAS_FEATURE(scene, LINKS) && (ray->kind & RAY_SHADOW) != 0 &&
      lets_light_pass(scene, object, ray->object) && !stops_bounce(scene, ray, primitive, object)) {
    return true;
  }
  return is_hidden(FETCH(scene, objects, object).hidden_from, ray->kind);
}

KERNEL_END
