// Rays that are not traced. One that is aimed hits its source at a distance of one, whatever else
// lies there or on the way; with no source it hits nothing.
#pragma once

#include "kernel/geometry/triangle_edges.h"

KERNEL_BEGIN

KERNEL_FN bool is_aimed(const Ray *ray) {
  return (ray->kind & RAY_AIMED) == RAY_AIMED;
}

// The place is projected onto the triangle along its normal, which is exact at any angle of the
// ray.
KERNEL_FN void aimed_hit(const SceneView *scene, const Ray *ray, Hit *hit) {
  hit->t = ray->t_max;
  hit->u = 0.0f;
  hit->v = 0.0f;
  hit->primitive.id = ray->source.id;
  hit->primitive.instance = ray->source.instance;
  if (ray->source.id == NO_INDEX) {
    return;
  }
  ShadingPoint corner;
  point_on_triangle(scene, hit->primitive, 0.0f, 0.0f, ray->time, &corner);
  const TriangleEdges edges = triangle_edges(scene, hit->primitive, ray->time);
  const float3 offset = ray->origin + ray->direction - corner.position;
  const float3 across_b = cross(corner.geometric_normal, edges.b);
  const float3 across_c = cross(corner.geometric_normal, edges.c);
  hit->t = 1.0f;
  hit->u = saturate(safe_divide(dot(offset, across_c), dot(edges.b, across_c)));
  hit->v = clamp(safe_divide(dot(offset, across_b), dot(edges.c, across_b)), 0.0f, 1.0f - hit->u);
}

KERNEL_END
