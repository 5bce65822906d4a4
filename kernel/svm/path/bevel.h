// The Bevel node: a mean of the object's normals nearby, weighted by the cube of how far each is
// within the radius.
#pragma once

#include "kernel/geometry/disc_probe.h"
#include "kernel/svm/path/rays.h"

KERNEL_BEGIN

#define MAX_BEVEL_RAYS 128

typedef struct {
  uint rays;
  SvmFloat radius;
  SvmVector normal;         // It is turned as far as the bevel turns
  SvmVector shading_normal; // this one.
  SvmVector result;
} SvmBevel;

// From 0 to 1, with a density of 20 x (1 - x)^3, by bisection of its CDF.
KERNEL_FN float bevel_distance(float u) {
  float x = 0.5f;
  float step = 0.25f;
  for (uint i = 0; i < 12; i++) {
    x += 1.0f - square(square(1.0f - x)) * (1.0f + 4.0f * x) < u ? step : -step;
    step *= 0.5f;
  }
  return x;
}

// Not of unit length, and outwards.
KERNEL_FN float3 sum_of_near_normals(const SceneView *scene, const ShadingPoint *point, uint rays,
                                     float radius) {
  float3 sum = splat3(0.0f);
  for (uint i = 0; i < rays; i++) {
    const float3 random = shader_ray_random(point, i, rays, 1);
    float turns = random.x;
    const float3 axis = pick_probe_axis(&turns);
    const float off_axis = bevel_distance(random.y);
    Ray ray = probe_ray(point, axis, radius * off_axis, turns, radius);
    for (uint hits = 0; hits < MAX_PROBE_HITS; hits++) {
      ShadingPoint found;
      if (!next_probe_hit(scene, &ray, &found)) {
        break;
      }
      const float within = saturate(1.0f - length(found.position - point->position) / radius);
      const float ratio = within / (1.0f - off_axis);
      sum += found.normal * (probe_weight(point, axis, &found) * ratio * square(ratio));
    }
  }
  return sum;
}

KERNEL_FN void svm_bevel(Svm svm, GLOBAL const SvmBevel *node) {
  const float3 sharp = svm_normal(svm, node->shading_normal);
  float3 rounded = sharp;
  if (HAS_FEATURE(svm.scene, SHADER_RAYS) && may_trace_from(svm.point) &&
      (svm.point->flags & POINT_BLURRED) == 0 && !has_radius(svm.scene, svm.point)) {
    const ShadingPoint *point = svm.point;
    const float radius = svm_float(svm, node->radius);
    if (radius > 0.0f && is_within_reach(splat3(radius))) {
      const float side = (point->flags & POINT_BACKFACING) != 0 ? -1.0f : 1.0f;
      rounded =
          normalize_or(sum_of_near_normals(svm.scene, point, node->rays, radius) * side, sharp);
    }
  }
  svm_set_vector(svm, node->result,
                 normalize_or(svm_vector(svm, node->normal) + rounded - sharp, rounded));
}

KERNEL_END
