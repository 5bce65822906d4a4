// Where rays that leave a surface start.
#pragma once

#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

// The nearest point that is surely on the side of the triangle to which `direction` points.
KERNEL_FN float3 offset_position(const ShadingPoint *point, float3 direction) {
  const float distance = copysign(point->error, dot(point->geometric_normal, direction));
  return point->position + point->geometric_normal * distance;
}

KERNEL_FN Ray spawn_ray(const ShadingPoint *point, float3 direction) {
  Ray ray = ray_from(offset_position(point, direction), direction);
  ray.source = point->primitive;
  ray.time = point->time;
  return ray;
}

// How far the point is under a vertex's tangent plane, seen from the side `up`.
KERNEL_FN float depth_under_vertex(const SceneView *scene, const ShadingPoint *point, uint index,
                                   float3 up) {
  const KernelVertex vertex = FETCH(scene, vertices, index);
  float3 position = unpack3(vertex.position);
  float3 normal = decode_direction(vertex.normal);
  if (is_instanced(scene, point->primitive)) {
    position = transform_point(object_to_world(scene, point->object, point->time), position);
    normal = unit(transform_transposed(world_to_object(scene, point->object, point->time), normal));
  }
  return fmax(dot(position - point->position, normal) * copysign(1.0f, dot(normal, up)), 0.0f);
}

// The height of the rounded surface that the vertex normals suggest: Hanika 2021, "Hacking the
// Shadow Terminator".
KERNEL_FN float smooth_surface_height(const SceneView *scene, const ShadingPoint *point,
                                      float3 up) {
  const KernelTriangle triangle = FETCH(scene, triangles, point->primitive.triangle);
  return depth_under_vertex(scene, point, triangle.a, up) * (1.0f - point->u - point->v) +
         depth_under_vertex(scene, point, triangle.b, up) * point->u +
         depth_under_vertex(scene, point, triangle.c, up) * point->v;
}

// Near the terminator of a smooth mesh the facets would shadow each other, so there the ray starts
// on the rounded surface. Elsewhere it does not, which keeps contact shadows.
KERNEL_FN Ray spawn_shadow_ray(const SceneView *scene, const ShadingPoint *point,
                               float3 direction) {
  Ray ray = spawn_ray(point, direction);
  if ((point->flags & POINT_SMOOTH) == 0) {
    return ray;
  }
  const float smooth_cosine = dot(point->normal, direction);
  const float3 up = point->geometric_normal * copysign(1.0f, smooth_cosine);
  const float facet_cosine = dot(up, direction);
  const float limit = FETCH(scene, objects, point->object).terminator_cosine;
  // The lift fades out as the light rises over both the facet and the smooth surface.
  const float shortfall = limit - facet_cosine + fmax(limit - fabs(smooth_cosine), 0.0f);
  float lift = 0.0f;
  if (limit > 0.0f && shortfall > 0.0f) {
    lift = smooth_surface_height(scene, point, up) * saturate(shortfall / limit);
  }
  ray.origin = point->position + up * (point->error + lift);
  if (facet_cosine <= 0.0f) {
    // The light is behind the facet, which must block the ray unless the lift clears it.
    ray.source = no_primitive();
  }
  return ray;
}

KERNEL_END
