// What a ray can hit, and the only way to a primitive's vertices.
//
// A new kind of primitive takes a feature, a value of PRIMITIVE_*, and a case under that feature in
// point_at_hit(), attribute_value() and intersect_item(). Triangles are what is left when no case
// applies, so a scene of triangles pays nothing for the others.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// Triangles are kind zero, so a triangle's id is its index. A point's index is that of its vertex.
// NO_INDEX has the last kind.
enum { PRIMITIVE_TRIANGLE, PRIMITIVE_POINT, PRIMITIVE_SEGMENT, PRIMITIVE_NONE };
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

KERNEL_FN uint primitive_index(Primitive primitive) {
  return primitive.id & ((1U << PRIMITIVE_INDEX_BITS) - 1);
}

// The id of one of the geometry's triangles, points or segments.
KERNEL_FN uint primitive_id(GLOBAL const KernelGeometry *geometry, uint index) {
  return min(geometry->kind, (uint)PRIMITIVE_SEGMENT) << PRIMITIVE_INDEX_BITS |
         (geometry->first + index);
}

// Only for an instance of points, of curves, or of what deforms.
KERNEL_FN GLOBAL const KernelGeometry *geometry_of(const SceneView *scene, uint instance) {
  return ADDRESS(scene, geometries, FETCH(scene, objects, instance).tree);
}

KERNEL_FN KernelPart primitive_part(const SceneView *scene, Primitive primitive) {
  if (HAS_FEATURE(scene, RARE_GEOMETRY) && primitive_kind(primitive) != PRIMITIVE_TRIANGLE) {
    return FETCH(scene, parts, geometry_of(scene, primitive.instance)->part);
  }
  return FETCH(scene, parts, FETCH(scene, triangles, primitive.id).part);
}

// Whether a ray that leaves `source` passes through `other`. As in Cycles, that is all of a curve.
KERNEL_FN bool is_same_surface(const SceneView *scene, Primitive source, Primitive other) {
  if (HAS_FEATURE(scene, CURVES) && primitive_kind(source) == PRIMITIVE_SEGMENT &&
      source.instance == other.instance) {
    return FETCH(scene, segments, primitive_index(source)).curve ==
           FETCH(scene, segments, primitive_index(other)).curve;
  }
  return source.id == other.id && source.instance == other.instance;
}

KERNEL_FN bool instance_deforms(const SceneView *scene, uint instance) {
  return HAS_FEATURE(scene, DEFORMATION) && instance != NO_INDEX &&
         (FETCH(scene, objects, instance).flags & OBJECT_DEFORMS) != 0;
}

// Where a geometry's vertices are at some time: so far `along` from the copies that are `before`
// and `after` them in the array. What keeps its shape has all three at zero.
typedef struct {
  uint before, after;
  float along;
} VertexBlend;

KERNEL_FN VertexBlend blend_at(const SceneView *scene, GLOBAL const KernelGeometry *geometry,
                               float time) {
  VertexBlend blend = {0, 0, 0.0f};
  if (HAS_FEATURE(scene, DEFORMATION) && geometry->steps != 0) {
    const MotionPlace place = motion_place(geometry->steps, time);
    blend.before = (place.step + 1) * geometry->vertex_count;
    blend.after = blend.before + geometry->vertex_count;
    blend.along = place.along;
  }
  return blend;
}

// The position, and for a point or a curve the radius. In the space of its BLAS.
KERNEL_FN float4 blended_vertex(const SceneView *scene, VertexBlend blend, uint index,
                                bool has_radius) {
  const KernelVertex before = FETCH(scene, vertices, index + blend.before);
  const float4 from = with_w(unpack3(before.position), has_radius ? as_float(before.normal) : 0.0f);
  if (HAS_FEATURE(scene, DEFORMATION) && blend.after != 0) {
    const KernelVertex after = FETCH(scene, vertices, index + blend.after);
    const float4 to = with_w(unpack3(after.position), has_radius ? as_float(after.normal) : 0.0f);
    return from + (to - from) * blend.along;
  }
  return from;
}

// Of a triangle, in the space of its BLAS.
KERNEL_FN KernelVertex vertex_at(const SceneView *scene, uint instance, uint index, float time) {
  if (HAS_FEATURE(scene, DEFORMATION) && instance_deforms(scene, instance)) {
    const VertexBlend blend = blend_at(scene, geometry_of(scene, instance), time);
    const float3 from = decode_direction(FETCH(scene, vertices, index + blend.before).normal);
    const float3 to = decode_direction(FETCH(scene, vertices, index + blend.after).normal);
    KernelVertex vertex;
    vertex.position = pack3(xyz(blended_vertex(scene, blend, index, false)));
    vertex.normal = encode_direction(normalize_or(from + (to - from) * blend.along, from));
    return vertex;
  }
  return FETCH(scene, vertices, index);
}

KERNEL_END
