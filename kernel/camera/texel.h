// The rays of a bake. Each ends on the place that its pixel shows, one unit from its origin.
#pragma once

#include "kernel/geometry/triangle_edges.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

#define TEXEL_JITTER_TRIES 10
// A place on an edge moves inwards by this share of the triangle, so that its rays do not start in
// the neighbouring face.
#define TEXEL_INSET 1e-4f
// The least cosine between the normal and the direction that a texel is seen from, as in Cycles.
#define TEXEL_MIN_COSINE 0.2f

KERNEL_FN bool is_texel(const SceneView *scene, uint pixel) {
  return HAS_FEATURE(scene, BAKE) && pixel < scene->constants->bake.texel_count;
}

// None if the pixel is empty, or shows the world.
KERNEL_FN Primitive texel_primitive(const SceneView *scene, uint pixel) {
  CONSTANT const KernelBake *bake = &scene->constants->bake;
  const uint triangle = FETCH(scene, texels, pixel).triangle;
  const bool has_none = triangle == NO_INDEX || bake->view == BAKE_WORLD;
  const Primitive primitive = {has_none ? NO_INDEX : bake->first_triangle + triangle,
                               has_none ? NO_INDEX : bake->instance};
  return primitive;
}

// The mean of its two sides, in the world.
KERNEL_FN float texel_width(const SceneView *scene, uint pixel) {
  const KernelTexel texel = FETCH(scene, texels, pixel);
  const TriangleEdges edges = triangle_edges(scene, texel_primitive(scene, pixel), MID_SHUTTER);
  return 0.5f * (length(edges.b * texel.u_across + edges.c * texel.v_across) +
                 length(edges.b * texel.u_down + edges.c * texel.v_down));
}

// By rejection sampling: a place in both the pixel and its triangle, or else the pixel's middle.
KERNEL_FN float2 place_in_texel(const KernelTexel *texel, float x, float y) {
  uint state = hash_uint(as_uint(x)) ^ as_uint(y);
  for (int i = 0; i < TEXEL_JITTER_TRIES; i++) {
    const float u = texel->u + (x - 0.5f) * texel->u_across + (y - 0.5f) * texel->u_down;
    const float v = texel->v + (x - 0.5f) * texel->v_across + (y - 0.5f) * texel->v_down;
    if (u > 0.0f && v > 0.0f && u + v < 1.0f) {
      return make_float2(u, v);
    }
    x = next_random(&state);
    y = next_random(&state);
  }
  const float u = saturate(texel->u);
  const float v = clamp(texel->v, 0.0f, 1.0f - u);
  return make_float2(interpolate(u, 1.0f / 3.0f, TEXEL_INSET),
                     interpolate(v, 1.0f / 3.0f, TEXEL_INSET));
}

// Towards the viewer, and always in front of the triangle. The further a surface turns away from
// the camera, the more it is seen along its normal.
KERNEL_FN float3 texel_view(const SceneView *scene, const ShadingPoint *point) {
  CONSTANT const KernelCamera *camera = &scene->constants->camera;
  float3 view = point->normal;
  if (scene->constants->bake.view == BAKE_FROM_CAMERA) {
    view = camera->optics.view == VIEW_ORTHOGRAPHIC
               ? transform_direction(camera->to_world, make_float3(0.0f, 0.0f, -1.0f))
               : transform_origin(camera->to_world) - point->position;
    view = normalize_or(view, point->normal);
    const float cosine = dot(view, point->normal);
    view = normalize(view + point->normal * fmax(TEXEL_MIN_COSINE - cosine, 0.0f));
    view = normalize(view + (point->normal - view) * fmax(-cosine, 0.0f));
  }
  const float lift = fmax(1e-3f - dot(view, point->geometric_normal), 0.0f);
  return normalize_or(view + point->geometric_normal * lift, point->geometric_normal);
}

// As camera_ray(). It starts just before the surface.
KERNEL_FN bool texel_ray(const SceneView *scene, uint pixel, float3 in_pixel, Ray *ray) {
  CONSTANT const KernelBake *bake = &scene->constants->bake;
  const KernelTexel texel = FETCH(scene, texels, pixel);
  *ray = ray_from(splat3(0.0f), make_float3(0.0f, 0.0f, 1.0f));
  if (texel.triangle == NO_INDEX) {
    return false;
  }
  const Primitive primitive = {bake->first_triangle + texel.triangle, bake->instance};
  const float2 place = place_in_texel(&texel, in_pixel.x, in_pixel.y);
  ShadingPoint point;
  point_on_triangle(scene, primitive, place.x, place.y, MID_SHUTTER, &point);
  if (bake->view == BAKE_WORLD) {
    ray->direction = normalize_or(point.position, ray->direction);
    return true;
  }
  ray->direction = -texel_view(scene, &point);
  ray->origin = point.position - ray->direction;
  ray->t_min = 0.999f;
  return true;
}

KERNEL_END
