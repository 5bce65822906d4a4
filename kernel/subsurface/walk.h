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

KERNEL_FN float septic(float x, float4 low, float4 high) {
  const float upper = high.x + x * (high.y + x * (high.z + x * high.w));
  return low.x + x * (low.y + x * (low.z + x * (low.w + x * upper)));
}

// The albedo of one event with which a thick slab has `color`. The form is from Wrenninge, Villemin
// and Hery 2017, "Path Traced Subsurface Scattering using Anisotropic Phase Functions", and the
// constants are those that Cycles gives it. Van de Hulst's relation agrees for dark colours, but
// would make bright, forward-scattering ones darker than in Cycles.
KERNEL_CALL float single_albedo(float color, float g) {
  const float a = septic(g, make_float4(1.8260524f, -1.2845106f, -1.7990463f, 9.1939329f),
                         make_float4(-22.821559f, 32.023487f, -23.626480f, 7.2106700f));
  const float b = septic(g, make_float4(0.0f, 31.149158f, -201.84702f, 841.57602f),
                         make_float4(-2018.0929f, 2731.7156f, -1935.4142f, 559.00905f));
  const float c = septic(g, make_float4(1.0968610f, -0.39470406f, 1.0525812f, -8.8396371f),
                         make_float4(28.864323f, -46.880291f, 38.540284f, -12.718104f));
  const float d = septic(g, make_float4(0.49631021f, 0.36014658f, -2.1513931f, 17.889690f),
                         make_float4(-55.298401f, 82.065982f, -58.510601f, 15.847830f));
  const float e = septic(g, make_float4(0.0f, 76.731625f, -594.35677f, 2448.8834f),
                         make_float4(-5576.6853f, 7116.6017f, -4763.5447f, 1303.5318f));
  const float f = septic(g, make_float4(2.4060300f, -2.5181484f, 9.1849491f, -79.219171f),
                         make_float4(259.08287f, -403.61380f, 302.85712f, -87.437047f));
  const float dark = a * pow(atan(color * (4.9851119f + 0.12735596f * exp(b))), c);
  const float bright = d * pow(atan(color * (4.2319030f + 0.0031060395f * exp(e))), f);
  return clamp(interpolate(dark, bright, sqrt(sqrt(color))), 0.0f, 0.999999f);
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
  const float3 albedo =
      make_float3(single_albedo(lobe->albedo.x, g), single_albedo(lobe->albedo.y, g),
                  single_albedo(lobe->albedo.z, g));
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
