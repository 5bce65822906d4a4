// A random walk under a surface: Chiang, Kutz and Burley 2016, "Practical and Controllable
// Subsurface Scattering for Production Path Tracing".
#pragma once

#include "kernel/closure/fresnel.h"
#include "kernel/closure/subsurface.h"
#include "kernel/sampling/distance.h"

KERNEL_BEGIN

typedef struct {
  float3 sigma_t;
  float3 albedo; // Of a single event.
  float anisotropy;
  uint steps;
} Walk;

// A thick slab's colour is (1 - s) (1 - 0.139 s) / (1 + 1.17 s), where s^2 is the share of light
// that one event would absorb if it scattered evenly: van de Hulst 1980, "Multiple Light
// Scattering". This solves that quadratic, and returns s^2.
KERNEL_FN float3 van_de_hulst_loss(float3 color) {
  const float3 middle = 1.139f + 1.17f * color;
  const float3 rest = 1.0f - color;
  const float3 s = 2.0f * rest / (middle + sqrt(middle * middle - 4.0f * 0.139f * rest));
  return s * s;
}

// How much less than that the legacy walk loses: it makes bright, forward-scattering colours up to
// a fifth brighter. tools/fits/legacy_walk.py fits this to Cycles' renders.
KERNEL_FN float3 legacy_walk_gain(float3 color, float g) {
  const float t = g / 0.45f - 1.0f;
  float4 sum = make_float4(0.25171f, 3.61359f, -6.96734f, 3.2194f);
  sum = sum * t + make_float4(0.20656f, -0.25481f, 0.15521f, -0.10054f);
  sum = sum * t + make_float4(-0.4852f, -8.92647f, 17.2784f, -8.11074f);
  sum = sum * t + make_float4(-0.3606f, -0.59811f, 1.92087f, -0.93877f);
  sum = sum * t + make_float4(0.30681f, 6.48982f, -12.5446f, 5.94933f);
  sum = sum * t + make_float4(0.17911f, 0.9448f, -2.33052f, 1.20546f);
  sum = sum * t + make_float4(-0.13195f, -1.086f, 2.1754f, -1.00365f);
  sum = sum * t + make_float4(0.01455f, -0.30471f, 0.52412f, -0.23005f);
  sum = sum * t + make_float4(0.07152f, -0.18875f, 0.18114f, -0.0586f);
  const float3 root = sqrt(color);
  return root * (sum.x + root * (sum.y + root * (sum.z + root * sum.w)));
}

// The mean free path over the diffusion length, for the dipole whose diffuse reflectance is
// `color`: Jensen and Buhler 2002, "A Rapid Hierarchical Rendering Technique for Translucent
// Materials".
KERNEL_CALL float dipole_path_ratio(float color, float ior) {
  const float inner_reflectance = fresnel_dielectric_mean(1.0f / ior);
  const float boundary = (4.0f / 3.0f) * (1.0f + inner_reflectance) / (1.0f - inner_reflectance);
  float loss = 0.5f;
  for (int i = 0; i < 11; i++) {
    const float ratio = sqrt(3.0f * loss);
    const float reflectance = 0.5f * (1.0f - loss) * (1.0f + exp(-boundary * ratio)) * exp(-ratio);
    loss += (reflectance > color ? 0.25f : -0.25f) / (float)(1 << i);
  }
  return sqrt(3.0f * (color >= 0.995f ? 1e-6f : loss));
}

KERNEL_FN float subsurface_ior(const SubsurfaceLobe *lobe) {
  return clamp(lobe->ior, 1.01f, 3.8f);
}

// The distance by which a profile or a walk scales, for each channel.
KERNEL_FN float3 subsurface_reach(const SubsurfaceLobe *lobe) {
  if (lobe->method != SUBSURFACE_SKIN) {
    return lobe->radius * (lobe->method == SUBSURFACE_VAN_DE_HULST ? 1.0f : 0.25f * INVERSE_PI);
  }
  const float ior = subsurface_ior(lobe);
  return lobe->radius * make_float3(dipole_path_ratio(lobe->albedo.x, ior),
                                    dipole_path_ratio(lobe->albedo.y, ior),
                                    dipole_path_ratio(lobe->albedo.z, ior));
}

// The walk itself gives the colour, so that is taken out of `throughput`. As in Cycles, a darker
// channel walks with an albedo of 0.2, and is dimmed instead.
KERNEL_FN Walk start_walk(const SubsurfaceLobe *lobe, float3 *throughput) {
  const float g = lobe->anisotropy;
  // The older methods also keep their depth as g grows. Below zero they follow van de Hulst.
  const bool is_legacy = lobe->method != SUBSURFACE_VAN_DE_HULST && g >= 0.0f;
  const float3 color = is_legacy ? saturate3(lobe->albedo) : lobe->albedo;
  const float3 loss =
      van_de_hulst_loss(color) - (is_legacy ? legacy_walk_gain(color, g) : splat3(0.0f));
  const float3 free_path =
      fmax(subsurface_reach(lobe), splat3(1e-16f)) * (is_legacy ? 1.0f - g : 1.0f);
  const float3 albedo = fmin(non_negative((1.0f - loss) / (1.0f - g * loss)), splat3(0.999999f));
  const Walk walk = {1.0f / free_path, fmax(albedo, splat3(0.2f)), g, 0};
  *throughput *= safe_divide3(albedo, walk.albedo * lobe->albedo);
  return walk;
}

// Deep in, an even phase function with less scattering gives the same picture in fewer steps.
#define FORWARD_WALK_STEPS 10

KERNEL_FN void count_walk_step(Walk *walk) {
  if (++walk->steps == FORWARD_WALK_STEPS) {
    const float3 kept = 1.0f - walk->albedo * walk->anisotropy;
    walk->sigma_t *= kept;
    walk->albedo *= (1.0f - walk->anisotropy) / kept;
    walk->anisotropy = 0.0f;
  }
}

KERNEL_FN float walk_step_length(const Walk *walk, float3 throughput, float channel, float u) {
  return sample_free_flight(pick_channel(walk->sigma_t, fabs(throughput) * walk->albedo, channel),
                            u);
}

// The factor on `throughput` for a step that scatters after `length`, or meets the surface there.
KERNEL_FN float3 walk_step_weight(const Walk *walk, float3 throughput, float length,
                                  bool scatters) {
  const float3 importance = fabs(throughput) * walk->albedo;
  const float3 chances = exp(-walk->sigma_t * length) * (scatters ? walk->sigma_t : splat3(1.0f));
  return chances * (scatters ? walk->albedo : splat3(1.0f)) *
         safe_divide(3.0f * average(importance), dot(importance, chances));
}

KERNEL_END
