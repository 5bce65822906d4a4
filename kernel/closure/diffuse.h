// Lambertian reflection.
#pragma once

#include "kernel/closure/lobe.h"
#include "kernel/sampling/warp.h"

KERNEL_BEGIN

typedef struct {
  float3 normal;
  float3 color;
} DiffuseLobe;

KERNEL_FN BsdfValue diffuse_evaluate(const DiffuseLobe *lobe, float3 outgoing) {
  BsdfValue result;
  result.pdf = fmax(dot(lobe->normal, outgoing), 0.0f) * INVERSE_PI;
  result.value = lobe->color * result.pdf;
  return result;
}

KERNEL_FN BsdfSample diffuse_sample(const DiffuseLobe *lobe, float u, float v) {
  BsdfSample sample = no_bsdf_sample();
  sample.direction = sample_cosine_hemisphere(lobe->normal, u, v);
  sample.kind = SCATTER_DIFFUSE;
  return sample;
}

KERNEL_END
