// The ambient occlusion node.
#pragma once

#include "kernel/sampling/warp.h"
#include "kernel/svm/path/rays.h"

KERNEL_BEGIN

#define MAX_OCCLUSION_RAYS 255

typedef struct {
  uint rays;
  uint inside, only_local;
  SvmFloat distance;
  SvmVector color, normal;
  SvmVector shaded_color;
  SvmFloat openness;
} SvmOcclusion;

KERNEL_FN uint count_blocked_rays(Svm svm, GLOBAL const SvmOcclusion *node, float reach) {
  const ShadingPoint *point = svm.point;
  const float3 normal = svm_normal(svm, node->normal) * (node->inside != 0 ? -1.0f : 1.0f);
  uint blocked = 0;
  for (uint i = 0; i < node->rays; i++) {
    const float3 random = shader_ray_random(point, i, node->rays, 0);
    Ray ray = spawn_ray(point, sample_cosine_hemisphere(normal, random.x, random.y));
    ray.t_max = reach > 0.0f ? reach : svm.scene->constants->integrator.ambient_distance;
    ray.kind = node->only_local != 0 ? RAY_LOCAL : RAY_SHADOW;
    ray.object = node->only_local != 0 ? point->object : NO_INDEX;
    blocked += is_primitive(trace_aside(svm.scene, ray).primitive) ? 1 : 0;
  }
  return blocked;
}

KERNEL_FN void svm_occlusion(Svm svm, GLOBAL const SvmOcclusion *node) {
  uint blocked = 0;
  if (HAS_FEATURE(svm.scene, SHADER_RAYS) && may_trace_from(svm.point)) {
    const float reach = svm_float(svm, node->distance);
    blocked = reach >= 0.0f ? count_blocked_rays(svm, node, reach) : 0;
  }
  const float openness = 1.0f - (float)blocked / (float)node->rays;
  svm_set_vector(svm, node->shaded_color, svm_vector(svm, node->color) * openness);
  svm_set_float(svm, node->openness, openness);
}

KERNEL_END
