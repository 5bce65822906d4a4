// The place at which a shader runs: on a triangle, on a lamp, or in the world.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/geometry/placement.h"

KERNEL_BEGIN

enum {
  POINT_SMOOTH = 1 << 0,
  POINT_BACKFACING = 1 << 1,
  POINT_IN_WORLD = 1 << 2,
  POINT_IN_VOLUME = 1 << 3,
  POINT_IN_FRAME = 1 << 4, // In the world behind an orthographic view: u and v are in the frame.
};

typedef struct {
  uint all; // Not counting transparent ones: zero on a camera ray.
  uint diffuse;
  uint glossy;
  uint transmission;
  uint transparent;
} BounceCounts;

// All in world space. Both normals are turned to the side that the ray came from.
typedef struct {
  float3 position; // In the world: the ray's direction.
  float3 normal;
  float3 geometric_normal;
  float3 incoming; // Towards the viewer.
  float u, v;
  float error; // How far along the normal rounding may have put `position` off the surface.
  Primitive primitive;
  uint object;
  uint shader;
  uint first_binding;
  uint flags;
  float time;
  float footprint; // The width there of a pixel's beam; zero on lights and for shadows.
  // Of the ray that came here. Its kind is zero where a shader is asked only for its emission.
  float ray_length;
  uint ray_kind;
  BounceCounts bounces;
  uint seed; // For the rays that shaders trace.
} ShadingPoint;

KERNEL_FN void point_forget_ray(ShadingPoint *point) {
  const BounceCounts none = {0, 0, 0, 0, 0};
  point->footprint = 0.0f;
  point->ray_length = 0.0f;
  point->ray_kind = 0;
  point->bounces = none;
  point->seed = 0;
}

KERNEL_FN ShadingPoint point_off_mesh(uint shader, uint object, float3 position, float3 normal,
                                      float3 incoming) {
  ShadingPoint point;
  point.position = position;
  point.normal = normal;
  point.geometric_normal = normal;
  point.incoming = incoming;
  point.u = 0.0f;
  point.v = 0.0f;
  point.error = 0.0f;
  point.primitive = no_primitive();
  point.object = object;
  point.shader = shader;
  point.first_binding = 0;
  point.flags = 0;
  point.time = MID_SHUTTER;
  point_forget_ray(&point);
  return point;
}

KERNEL_FN ShadingPoint point_in_world(const SceneView *scene, float3 direction) {
  ShadingPoint point = point_off_mesh(scene->constants->lights.world_shader, NO_INDEX, direction,
                                      -direction, -direction);
  point.flags = POINT_IN_WORLD;
  return point;
}

// One of SHADER_*.
KERNEL_FN bool shader_has(const SceneView *scene, const ShadingPoint *point, uint flag) {
  return (FETCH(scene, shaders, point->shader).flags & flag) != 0;
}

// One of OBJECT_*.
KERNEL_FN bool object_has(const SceneView *scene, const ShadingPoint *point, uint flag) {
  return (FETCH(scene, objects, point->object).flags & flag) != 0;
}

KERNEL_FN bool is_instanced(const SceneView *scene, Primitive primitive) {
  return HAS_FEATURE(scene, INSTANCES) && primitive.instance != NO_INDEX;
}

// Sets all but `incoming`, with outward normals. Returns the triangle's area.
KERNEL_FN float point_on_triangle(const SceneView *scene, Primitive primitive, float u, float v,
                                  float time, ShadingPoint *point) {
  const KernelTriangle triangle = FETCH(scene, triangles, primitive.id);
  const KernelPart part = FETCH(scene, parts, triangle.part);
  const KernelVertex a = vertex_at(scene, triangle.a, time);
  const KernelVertex b = vertex_at(scene, triangle.b, time);
  const KernelVertex c = vertex_at(scene, triangle.c, time);
  float3 edge_b = unpack3(b.position) - unpack3(a.position);
  float3 edge_c = unpack3(c.position) - unpack3(a.position);
  float3 position = unpack3(a.position) + (edge_b * u + edge_c * v);
  float3 magnitude =
      fmax(fabs(unpack3(a.position)), fmax(fabs(unpack3(b.position)), fabs(unpack3(c.position))));
  float orientation = (part.flags & PART_MIRRORED) != 0 ? -1.0f : 1.0f;
  const bool smooth = (part.flags & PART_SMOOTH) != 0;
  float3 normal = splat3(0.0f);
  if (smooth) {
    normal = decode_direction(a.normal) * (1.0f - u - v) + decode_direction(b.normal) * u +
             decode_direction(c.normal) * v;
  }

  point->object = part.object;
  if (is_instanced(scene, primitive)) {
    point->object = primitive.instance;
    const Transform to_world = object_to_world(scene, primitive.instance, time);
    position = transform_point(to_world, position);
    edge_b = transform_direction(to_world, edge_b);
    edge_c = transform_direction(to_world, edge_c);
    normal = transform_transposed(world_to_object(scene, primitive.instance, time), normal);
    orientation = copysign(1.0f, dot(xyz(to_world.x), cross(xyz(to_world.y), xyz(to_world.z))));
    // The point is transformed on the way out, and the next ray on the way back in.
    magnitude = transform_magnitude(to_world, magnitude) *
                (object_moves(scene, primitive.instance) ? 6.0f : 3.0f);
  }

  // Scaled edges keep the cross product's square in range for triangles of any size.
  const float size = max_component(fmax(fabs(edge_b), fabs(edge_c)));
  const float to_unit_size = 1.0f / size;
  const float3 across = cross(edge_b * to_unit_size, edge_c * to_unit_size);
  point->geometric_normal = normalize_or(across, make_float3(0.0f, 0.0f, 1.0f)) * orientation;
  point->normal = normalize_or(normal, point->geometric_normal);
  point->position = position;
  point->error =
      ROUNDING_ERROR * (4.0f * dot(fabs(point->geometric_normal), magnitude) + 0.0625f * size);
  point->u = u;
  point->v = v;
  point->primitive = primitive;
  point->time = time;
  point->shader = part.shader;
  point->first_binding = part.first_binding;
  point->flags = smooth ? POINT_SMOOTH : 0;
  point_forget_ray(point);
  return 0.5f * length(across) * size * size;
}

// As point_on_triangle(), for a primitive of any kind.
KERNEL_FN void point_on_primitive(const SceneView *scene, const Hit *hit, float time,
                                  ShadingPoint *point) {
  point_on_triangle(scene, hit->primitive, hit->u, hit->v, time, point);
}

KERNEL_FN void point_face(ShadingPoint *point, float3 incoming) {
  point->incoming = incoming;
  if (dot(point->geometric_normal, incoming) < 0.0f) {
    point->geometric_normal = -point->geometric_normal;
    point->normal = -point->normal;
    point->flags |= POINT_BACKFACING;
  }
}

KERNEL_FN ShadingPoint point_at_hit(const SceneView *scene, const Ray *ray, const Hit *hit) {
  ShadingPoint point;
  point_on_primitive(scene, hit, ray->time, &point);
  point_face(&point, -ray->direction);
  return point;
}

KERNEL_END
