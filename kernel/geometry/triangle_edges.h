// A triangle's shape, for the few that need it after the hit.
#pragma once

#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

KERNEL_FN float facing_sign(const ShadingPoint *point) {
  return (point->flags & POINT_BACKFACING) != 0 ? -1.0f : 1.0f;
}

// From the first corner to the two others, in world space.
typedef struct {
  float3 b, c;
} TriangleEdges;

// Zero where there is no triangle.
KERNEL_FN TriangleEdges triangle_edges(const SceneView *scene, Primitive primitive, float time) {
  TriangleEdges edges;
  edges.b = splat3(0.0f);
  edges.c = splat3(0.0f);
  if (primitive_kind(primitive) != PRIMITIVE_TRIANGLE) {
    return edges;
  }
  const KernelTriangle triangle = FETCH(scene, triangles, primitive.id);
  const float3 a = unpack3(vertex_at(scene, primitive.instance, triangle.a, time).position);
  edges.b = unpack3(vertex_at(scene, primitive.instance, triangle.b, time).position) - a;
  edges.c = unpack3(vertex_at(scene, primitive.instance, triangle.c, time).position) - a;
  if (HAS_FEATURE(scene, INSTANCES) && primitive.instance != NO_INDEX) {
    const Transform to_world = object_to_world(scene, primitive.instance, time);
    edges.b = transform_direction(to_world, edges.b);
    edges.c = transform_direction(to_world, edges.c);
  }
  return edges;
}

KERNEL_END
