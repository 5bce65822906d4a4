// A random walk under a surface: Chiang, Kutz and Burley 2016, "Practical and Controllable
// Subsurface Scattering for Production Path Tracing".
#pragma once

#include "kernel/closure/subsurface.h"
#include "kernel/sampling/distance.h"

KERNEL_BEGIN

typedef struct {
  float3 extinction;
  float3 albedo; // Of a single event.
  float anisotropy;
  uint steps;
} Walk;

// The albedo of one event with which a thick slab has `color`: van de Hulst's relation, as Kulla
// and Conty 2017 invert it in "Revisiting Physically Based Shading at Imageworks".
KERNEL_FN float3 single_albedo(float3 color, float g) {
  const float3 s =
      4.09712f + 4.20863f * color - sqrt(9.59217f + color * (41.6808f + 17.7126f * color));
  return saturate3((1.0f - s * s) / (1.0f - g * s * s));
}

// The mean free path over the diffusion length, for the dipole whose diffuse reflectance is
// `color`: Jensen and Buhler 2002, "A Rapid Hierarchical Rendering Technique for Translucent
// Materials".
KERNEL_CALL float dipole_path_ratio(float color, float ior) {
  const float inner_reflectance = 0.668f + 0.0636f * ior + (0.710f - 1.440f / ior) / ior;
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
    return lobe->radius * (0.25f * INVERSE_PI);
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
  const float3 albedo = single_albedo(saturate3(lobe->albedo), g);
  const Walk walk = {1.0f / (fmax(subsurface_reach(lobe), splat3(1e-16f)) * (1.0f - g)),
                     fmax(albedo, splat3(0.2f)), g, 0};
  *throughput *= safe_divide3(albedo, walk.albedo * lobe->albedo);
  return walk;
}

// Deep in, an even phase function with less scattering gives the same picture in fewer steps.
#define FORWARD_WALK_STEPS 10

KERNEL_FN void count_walk_step(Walk *walk) {
  if (++walk->steps == FORWARD_WALK_STEPS) {
    const float3 kept = 1.0f - walk->albedo * walk->anisotropy;
    walk->extinction *= kept;
    walk->albedo *= (1.0f - walk->anisotropy) / kept;
    walk->anisotropy = 0.0f;
  }
}

KERNEL_FN float walk_step_length(const Walk *walk, float3 throughput, float channel, float u) {
  return sample_free_flight(
      pick_channel(walk->extinction, fabs(throughput) * walk->albedo, channel), u);
}

// The factor on `throughput` for a step that scatters after `length`, or meets the surface there.
KERNEL_FN float3 walk_step_weight(const Walk *walk, float3 throughput, float length,
                                  bool scatters) {
  const float3 importance = fabs(throughput) * walk->albedo;
  const float3 chances =
      exp(-walk->extinction * length) * (scatters ? walk->extinction : splat3(1.0f));
  return chances * (scatters ? walk->albedo : splat3(1.0f)) *
         safe_divide(3.0f * average(importance), dot(importance, chances));
}

KERNEL_END
