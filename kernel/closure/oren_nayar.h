// Rough diffuse reflection that keeps its energy: Portsmouth, Kutz and Hill 2024, "EON: A practical
// energy-preserving rough diffuse BRDF". `first` is the roughness.
#pragma once

#include "kernel/closure/broad_lobe.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

#define OREN_NAYAR_SPREAD (0.5f - 2.0f / (3.0f * PI))

// The share of the light from this angle that a single bounce does not return.
KERNEL_FN float oren_nayar_loss(float roughness, float cosine) {
  const float c = clamp(cosine, 1e-3f, 1.0f);
  const float sine = sqrt(1.0f - c * c);
  // (1 - sine^3) / c, without the cancellation.
  const float tail = c * (1.0f + sine + sine * sine) / (1.0f + sine);
  const float shape = sine * (acos(c) - sine * c + (2.0f / 3.0f) * (tail - 1.0f)) * INVERSE_PI;
  return roughness * (OREN_NAYAR_SPREAD - shape) / (1.0f + roughness * OREN_NAYAR_SPREAD);
}

// `albedo` is the colour before any weights, which tints the light that bounces many times.
// Cycles has had three models: Fujii's, which loses that light; from 4.3, one that tints it once
// too often; and from 5.3, the paper's.
KERNEL_FN void make_oren_nayar(const SceneView *scene, DiffuseLobe *lobe, float roughness,
                               float3 albedo, float3 incoming) {
  const float mean_shape = 2.0f / 3.0f - 28.0f / (15.0f * PI);
  const float mean_loss =
      roughness * (OREN_NAYAR_SPREAD - mean_shape) / (1.0f + roughness * OREN_NAYAR_SPREAD);
  const float view_loss = oren_nayar_loss(roughness, dot(lobe->normal, incoming));
  lobe->kind = LOBE_OREN_NAYAR;
  lobe->first = roughness;
  lobe->tint = albedo * ((1.0f - mean_loss) * view_loss / mean_loss) / (1.0f - albedo * mean_loss);
  const uint model = scene->constants->integrator.rough_diffuse;
  if (model != ROUGH_DIFFUSE_EON) {
    lobe->tint *= model == ROUGH_DIFFUSE_DARKENED ? albedo : splat3(0.0f);
  }
}

// The factor on Lambertian reflection.
KERNEL_FN float3 oren_nayar_factor(const DiffuseLobe *lobe, float3 incoming, float3 outgoing) {
  const float roughness = lobe->first;
  const float cosine_in = fmax(dot(lobe->normal, incoming), 0.0f);
  const float cosine_out = fmax(dot(lobe->normal, outgoing), 0.0f);
  const float level = dot(incoming, outgoing) - cosine_in * cosine_out;
  const float facing = level > 0.0f ? safe_divide(level, fmax(cosine_in, cosine_out)) : level;
  return (1.0f + roughness * facing) / (1.0f + roughness * OREN_NAYAR_SPREAD) +
         lobe->tint * oren_nayar_loss(roughness, cosine_out);
}

KERNEL_END
