// The place at which a shader runs: on a primitive, on a lamp, or in the world.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/geometry/curve.h"
#include "kernel/geometry/placement.h"
#include "kernel/geometry/splat.h"

KERNEL_BEGIN

enum {
  POINT_SMOOTH = 1 << 0,
  POINT_BACKFACING = 1 << 1,
  POINT_IN_WORLD = 1 << 2,
  POINT_IN_VOLUME = 1 << 3,
  POINT_IN_FRAME = 1 << 4, // In the world behind an orthographic view: u and v are in the frame.
  POINT_BLURRED = 1 << 5,  // The path came by a rough bounce. Only with FEATURE_PROBES.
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
  uint seed; // For closures that are estimated. Zero where a shader may trace no rays.
  // For the rays that it traces. The seed is the same in all of a pixel's samples.
  uint sample, ray_seed;
  float wavelength; // From 0 to 1: which one the path has, should it be dispersed.
} ShadingPoint;

KERNEL_FN void point_forget_ray(ShadingPoint *point) {
  const BounceCounts none = {0, 0, 0, 0, 0};
  point->footprint = 0.0f;
  point->ray_length = 0.0f;
  point->ray_kind = 0;
  point->bounces = none;
  point->seed = 0;
  point->sample = 0;
  point->ray_seed = 0;
  point->wavelength = 0.0f;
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
  const KernelVertex a = vertex_at(scene, primitive.instance, triangle.a, time);
  const KernelVertex b = vertex_at(scene, primitive.instance, triangle.b, time);
  const KernelVertex c = vertex_at(scene, primitive.instance, triangle.c, time);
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
  if (HAS_FEATURE(scene, DEFORMATION) && instance_deforms(scene, primitive.instance)) {
    magnitude *= 2.0f; // Tracers may blend the steps in other ways.
  }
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

KERNEL_FN bool is_on_curve(const SceneView *scene, const ShadingPoint *point) {
  return HAS_FEATURE(scene, CURVES) && primitive_kind(point->primitive) == PRIMITIVE_SEGMENT;
}

// On a point of a cloud, or on a curve.
KERNEL_FN bool has_radius(const SceneView *scene, const ShadingPoint *point) {
  return HAS_FEATURE(scene, RARE_GEOMETRY) && is_primitive(point->primitive) &&
         primitive_kind(point->primitive) != PRIMITIVE_TRIANGLE;
}

// The middle of the sphere, or the place on the curve's axis, in its own space. A sphere has no
// tangent.
KERNEL_FN CurvePoint local_core(const SceneView *scene, Primitive primitive, float u, float time) {
  GLOBAL const KernelGeometry *geometry = geometry_of(scene, primitive.instance);
  const VertexBlend blend = blend_at(scene, geometry, time);
  CurvePoint core = {splat3(0.0f), 0.0f, splat3(0.0f)};
  if (HAS_FEATURE(scene, POINTS) && geometry->kind == GEOMETRY_POINTS) {
    const float4 sphere = blended_vertex(scene, blend, primitive_index(primitive), true);
    core.center = xyz(sphere);
    core.radius = sphere.w;
  }
  if (HAS_FEATURE(scene, CURVES) && geometry->kind != GEOMETRY_POINTS) {
    const ControlPoints points = control_points(scene, primitive_index(primitive), blend);
    core = curve_point(&points, geometry->kind, u);
  }
  return core;
}

// The same in world space, with a tangent of unit length.
KERNEL_FN CurvePoint core_of(const SceneView *scene, Primitive primitive, float u, float time) {
  CurvePoint core = local_core(scene, primitive, u, time);
  const Transform to_world = object_to_world(scene, primitive.instance, time);
  core.center = transform_point(to_world, core.center);
  core.radius *= length(transform_direction(to_world, splat3(sqrt(1.0f / 3.0f))));
  core.tangent = normalize_or(transform_direction(to_world, core.tangent), splat3(0.0f));
  return core;
}

KERNEL_FN void point_face(ShadingPoint *point, float3 incoming) {
  point->incoming = incoming;
  if (dot(point->geometric_normal, incoming) < 0.0f) {
    point->geometric_normal = -point->geometric_normal;
    point->normal = -point->normal;
    point->flags |= POINT_BACKFACING;
  }
}

// A ribbon is shaded as if it were round, and both of its normals are that rounded one. A splat's
// are along its thinnest axis.
KERNEL_FN ShadingPoint point_with_radius(const SceneView *scene, const Ray *ray, const Hit *hit) {
  GLOBAL const KernelGeometry *geometry = geometry_of(scene, hit->primitive.instance);
  const KernelPart part = FETCH(scene, parts, geometry->part);
  const CurvePoint core = local_core(scene, hit->primitive, hit->u, ray->time);
  const Transform to_object = world_to_object(scene, hit->primitive.instance, ray->time);
  const float3 position = ray->origin + ray->direction * hit->t;
  float3 normal = transform_point(to_object, position) - core.center;
  if (HAS_FEATURE(scene, CURVES) &&
      (geometry->kind == GEOMETRY_RIBBONS || geometry->kind == GEOMETRY_ROUND_CURVES)) {
    const float3 direction = normalize(transform_direction(to_object, ray->direction));
    const float3 side = curve_side(core.tangent, direction);
    const float3 front = normalize_or(cross(side, normalize_or(core.tangent, side)), -direction);
    normal = side * hit->v + front * safe_sqrt(1.0f - square(hit->v));
  }
  const bool is_splat = has_splats(scene, geometry);
  if (is_splat) {
    const Splat splat =
        splat_of(scene, geometry, primitive_index(hit->primitive) - geometry->first, ray->time);
    normal = splat_normal(&splat);
  }
  // As in Cycles, a sphere's normal points away from its middle even if it is stretched.
  normal =
      geometry->kind == GEOMETRY_POINTS && !is_splat
          ? transform_direction(object_to_world(scene, hit->primitive.instance, ray->time), normal)
          : transform_transposed(to_object, normal);
  normal = normalize_or(normal, -ray->direction);
  ShadingPoint point =
      point_off_mesh(part.shader, hit->primitive.instance, position, normal, -ray->direction);
  point.u = hit->u;
  point.v = hit->v;
  point.error = 4.0f * ROUNDING_ERROR * max_component(fabs(position));
  point.primitive = hit->primitive;
  point.first_binding = part.first_binding;
  point.time = ray->time;
  if (is_splat) {
    point_face(&point, -ray->direction);
  }
  return point;
}

SHARED_CALL ShadingPoint point_at_hit(const SceneView *scene, const Ray *ray, const Hit *hit) {
  if (HAS_FEATURE(scene, RARE_GEOMETRY) && primitive_kind(hit->primitive) != PRIMITIVE_TRIANGLE) {
    return point_with_radius(scene, ray, hit);
  }
  ShadingPoint point;
  point_on_triangle(scene, hit->primitive, hit->u, hit->v, ray->time, &point);
  point_face(&point, -ray->direction);
  return point;
}

KERNEL_END
