// Where rays that leave a surface start: just past the bound on the rounding error of the hit
// point, as in Pharr, Jakob and Humphreys, "Physically Based Rendering", and lifted near the shadow
// terminator.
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

// A triangle's vertex in world space, measured from a point on the triangle.
typedef struct {
  float3 position, normal;
} Corner;

KERNEL_FN Corner corner_from(const SceneView *scene, const ShadingPoint *point, uint index) {
  const KernelVertex vertex = vertex_at(scene, point->primitive.instance, index, point->time);
  Corner corner = {unpack3(vertex.position), decode_direction(vertex.normal)};
  if (is_instanced(scene, point->primitive)) {
    corner.position =
        transform_point(object_to_world(scene, point->object, point->time), corner.position);
    corner.normal = normalize(
        transform_transposed(world_to_object(scene, point->object, point->time), corner.normal));
  }
  corner.position -= point->position;
  return corner;
}

KERNEL_FN float highest_corner(const Corner *a, const Corner *b, const Corner *c, float3 normal) {
  return fmax(dot(a->position, normal), fmax(dot(b->position, normal), dot(c->position, normal)));
}

KERNEL_FN float edge_bulge(const Corner *a, const Corner *b) {
  return dot(a->normal - b->normal, a->position - b->position);
}

// From the point to the rounded surface that the vertex normals suggest, on the side `up`. As in
// Cycles, its height is that of the parabolas over the edges, or if that is more, the least that
// clears the triangle along any vertex's normal.
KERNEL_FN float3 smooth_surface_offset(const SceneView *scene, const ShadingPoint *point,
                                       float3 up) {
  const KernelTriangle triangle = FETCH(scene, triangles, point->primitive.id);
  const Corner a = corner_from(scene, point, triangle.a);
  const Corner b = corner_from(scene, point, triangle.b);
  const Corner c = corner_from(scene, point, triangle.c);
  const float u = point->u;
  const float v = point->v;
  const float w = 1.0f - u - v;
  const float3 normal = a.normal * w + b.normal * u + c.normal * v;
  const float side = copysign(1.0f, dot(normal, up));
  const float bulge =
      edge_bulge(&a, &b) * w * u + edge_bulge(&b, &c) * u * v + edge_bulge(&c, &a) * v * w;
  const float clearance = fmin(highest_corner(&a, &b, &c, a.normal * side),
                               fmin(highest_corner(&a, &b, &c, b.normal * side),
                                    highest_corner(&a, &b, &c, c.normal * side)));
  return normal * (side * fmax(clearance, 0.5f * side * bulge));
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
  if (limit > 0.0f && shortfall > 0.0f) {
    ray.origin = point->position + up * point->error +
                 smooth_surface_offset(scene, point, up) * saturate(shortfall / limit);
    if (facet_cosine <= 0.0f) {
      // The light is behind the facet, which must block the ray unless the lift clears it.
      ray.source = no_primitive();
    }
  }
  return ray;
}

KERNEL_END
