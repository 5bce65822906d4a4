// The Raycast node.
#pragma once

#include "kernel/geometry/attribute.h"
#include "kernel/svm/path/rays.h"

KERNEL_BEGIN

// Lengths and distances are in units of the direction.
typedef struct {
  uint only_local;
  uint slot; // Of an attribute that every shader has in that slot, or NO_INDEX.
  SvmVector position, direction;
  SvmFloat length;
  SvmFloat is_hit, is_self_hit, hit_distance;
  SvmVector hit_position, hit_normal, attribute;
} SvmRaycast;

// An origin in the plane of the point counts as on its surface.
KERNEL_FN Ray ray_near(const ShadingPoint *point, float3 origin, float3 direction) {
  const float3 step = origin - point->position;
  const bool is_on_surface = fabs(dot(step, point->geometric_normal)) <= 2.0f * point->error;
  Ray ray = ray_from(is_on_surface ? offset_position(point, direction) + step : origin, direction);
  ray.source.id = is_on_surface ? point->primitive.id : NO_INDEX;
  ray.source.instance = is_on_surface ? point->primitive.instance : NO_INDEX;
  ray.object = point->object;
  ray.time = point->time;
  return ray;
}

KERNEL_FN void svm_raycast(Svm svm, GLOBAL const SvmRaycast *node) {
  const float3 origin = svm_vector(svm, node->position);
  const float3 direction = svm_vector(svm, node->direction);
  float distance = svm_float(svm, node->length);
  uint object = NO_INDEX;
  float3 normal = splat3(0.0f);
  float3 attribute = splat3(0.0f);
  if (HAS_FEATURE(svm.scene, SHADER_RAYS) && may_trace_from(svm.point) &&
      distance * length(direction) > 0.0f && is_within_reach(origin) &&
      all_finite(direction * direction)) {
    const float unit = length(direction);
    Ray ray = ray_near(svm.point, origin, direction / unit);
    ray.t_max = fmin(distance * unit, FAR_AWAY);
    ray.kind = node->only_local != 0 ? RAY_LOCAL : RAY_RAYCAST;
    const Hit hit = trace_aside(svm.scene, ray);
    if (is_primitive(hit.primitive)) {
      const ShadingPoint found = point_at_hit(svm.scene, &ray, &hit);
      object = found.object;
      normal = found.normal;
      distance = hit.t / unit;
      if (node->slot != NO_INDEX) {
        attribute = xyz(attribute_value(svm.scene, &found, node->slot));
      }
    }
  }
  const bool is_hit = object != NO_INDEX;
  svm_set_float(svm, node->is_hit, is_hit ? 1.0f : 0.0f);
  svm_set_float(svm, node->is_self_hit, is_hit && object == svm.point->object ? 1.0f : 0.0f);
  svm_set_float(svm, node->hit_distance, distance);
  svm_set_vector(svm, node->hit_position, is_hit ? origin + direction * distance : splat3(0.0f));
  svm_set_vector(svm, node->hit_normal, normal);
  svm_set_vector(svm, node->attribute, attribute);
}

KERNEL_END
