// What a ray can hit, and the only way to a primitive's vertices.
//
// A new kind of primitive takes a feature, a value of PRIMITIVE_*, and a case under that feature in
// primitive_part(), point_on_primitive(), attribute_value() and traversal_step(). Triangles are
// what is left when no case applies, so a scene of triangles pays nothing for the others.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// Triangles are kind zero, so a triangle's id is its index. NO_INDEX has the last kind.
enum { PRIMITIVE_TRIANGLE = 0, PRIMITIVE_NONE = 3 };
#define PRIMITIVE_INDEX_BITS 30

// One primitive of one placement of its geometry.
typedef struct {
  uint id;       // Its kind, above its index among the scene's primitives of that kind.
  uint instance; // The object, or NO_INDEX for merged geometry.
} Primitive;

KERNEL_FN Primitive no_primitive(void) {
  const Primitive none = {NO_INDEX, NO_INDEX};
  return none;
}

KERNEL_FN bool is_primitive(Primitive primitive) {
  return primitive.id != NO_INDEX;
}

KERNEL_FN uint primitive_kind(Primitive primitive) {
  return primitive.id >> PRIMITIVE_INDEX_BITS;
}

KERNEL_FN KernelPart primitive_part(const SceneView *scene, Primitive primitive) {
  return FETCH(scene, parts, FETCH(scene, triangles, primitive.id).part);
}

// In the space of its BLAS. Geometry moves only as a whole, by its object's transform, so a vertex
// is the same at every time.
KERNEL_FN KernelVertex vertex_at(const SceneView *scene, uint index, float time) {
  (void)time;
  return FETCH(scene, vertices, index);
}

KERNEL_END
