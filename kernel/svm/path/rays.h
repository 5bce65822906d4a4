// What the nodes that trace rays have in common.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/geometry/spawn.h"
#include "kernel/sampling/sobol.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

// As in Cycles, not where a shader runs for a light sample, a shadow or a volume.
KERNEL_FN bool may_trace_from(const ShadingPoint *point) {
  return point->seed != 0 && is_primitive(point->primitive);
}

// The rays of all of a pixel's samples are stratified together.
KERNEL_FN float3 shader_ray_random(const ShadingPoint *point, uint ray, uint rays, uint set) {
  return sampler_draw(sampler_for(point->ray_seed, point->sample * rays + ray, 0), set);
}

KERNEL_END
