// Finding the points of an object that are near one of its own, by a ray through a disc: King et
// al. 2013, "BSSRDF Importance Sampling".
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/geometry/spawn.h"

KERNEL_BEGIN

#define MAX_PROBE_HITS 8

// Of running along each tangent, and along the normal.
KERNEL_FN float3 probe_axis_chances(void) {
  return make_float3(0.25f, 0.25f, 0.5f);
}

// On the faces of a box the tangents are diagonal, so that rays along either meet the next face.
KERNEL_FN Basis probe_basis(const ShadingPoint *point) {
  return basis_along(point->geometric_normal, cross(splat3(1.0f), point->geometric_normal));
}

// In that basis. `u` is left for another use.
KERNEL_FN float3 pick_probe_axis(float *u) {
  const float3 axis = make_float3(*u < 0.25f ? 1.0f : 0.0f, *u >= 0.25f && *u < 0.5f ? 1.0f : 0.0f,
                                  *u >= 0.5f ? 1.0f : 0.0f);
  *u = (*u - dot(axis, make_float3(0.0f, 0.25f, 0.5f))) / dot(axis, probe_axis_chances());
  return axis;
}

// A chord of the sphere of `reach` around the point, which passes it at `radius`.
KERNEL_FN Ray probe_ray(const ShadingPoint *point, float3 axis, float radius, float turns,
                        float reach) {
  const float height = safe_sqrt(square(reach) - square(radius));
  const float2 unit = unit_circle(turns);
  const float2 around = make_float2(unit.x * radius, unit.y * radius);
  // The normal takes the place of the tangent that the ray runs along.
  const float3 start = make_float3(around.x, around.y, height) * axis.z +
                       make_float3(height, around.y, around.x) * axis.x +
                       make_float3(around.x, height, around.y) * axis.y;
  const Basis basis = probe_basis(point);
  Ray ray = ray_from(point->position + basis_to_world(basis, start), -basis_to_world(basis, axis));
  ray.t_max = 2.0f * height;
  ray.kind = RAY_LOCAL;
  ray.object = point->object;
  ray.time = point->time;
  return ray;
}

// Moves the ray past its next hit, if it has one.
KERNEL_FN bool next_probe_hit(const SceneView *scene, Ray *ray, ShadingPoint *found) {
  const Hit hit = trace_aside(scene, *ray);
  if (!is_primitive(hit.primitive)) {
    return false;
  }
  ray_pass_through(ray, &hit);
  point_on_triangle(scene, hit.primitive, hit.u, hit.v, ray->time, found);
  return true;
}

// The area that a hit stands for, for each unit of the disc's, with MIS over the three axes.
KERNEL_FN float probe_weight(const ShadingPoint *point, float3 axis, const ShadingPoint *found) {
  const float3 pdfs =
      probe_axis_chances() * fabs(basis_to_local(probe_basis(point), found->geometric_normal));
  return safe_divide(dot(pdfs, axis), length_squared(pdfs));
}

KERNEL_END
