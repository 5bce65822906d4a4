// The Principled BSDF: a metal, mixed with a dielectric specular layer over a diffuse base.
#pragma once

#include "kernel/closure/closures.h"
#include "kernel/closure/ggx_energy.h"
#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

typedef struct {
  float3 base_color;
  float3 specular_tint;
  float3 normal;
  float metallic;
  float roughness;
  float ior;
  float specular_level; // 0.5 leaves the index of refraction as it is.
  bool multiple_scattering;
} Principled;

KERNEL_FN void principled_add_metal(const Principled *material, GgxEnergy energy, float cosine,
                                    float weight, MicrofacetLobe *lobe) {
  const float3 f0 = saturate3(material->base_color);
  const float3 edge = metal_edge_term(f0, saturate3(material->specular_tint));
  const float3 scale = ggx_multiple_scattering(energy, metal_mean_reflectance(f0, edge)) * weight;
  lobe->reflectance.flat = f0 * scale;
  lobe->reflectance.schlick = (1.0f - f0) * scale;
  lobe->reflectance.edge = edge * scale;
  // A black metal still reflects at the facets that are seen at a grazing angle.
  const float facing = average(reflectance_at(&lobe->reflectance, cosine, 0.0f)) * energy.albedo;
  lobe->albedo = fmax(facing, 0.01f * weight);
}

// Returns the share of the light that reaches the base.
KERNEL_FN float principled_add_specular(const SceneView *scene, const Principled *material,
                                        GgxEnergy energy, float cosine, float weight,
                                        MicrofacetLobe *lobe) {
  float ior = fmax(material->ior, 1e-5f);
  const float level_f0 = f0_from_ior(ior) * 2.0f * fmax(material->specular_level, 0.0f);
  if (material->specular_level != 0.5f) {
    ior = ior < 1.0f ? 1.0f / ior_from_f0(level_f0) : ior_from_f0(level_f0);
  }
  if (ior == 1.0f) {
    return 1.0f;
  }
  // The true Fresnel curve, stretched to run from the tinted F0 to white.
  const float true_f0 = fmin(f0_from_ior(ior), 0.9999f);
  const float3 f0 = saturate3(material->specular_tint * level_f0);
  const float3 slope = (1.0f - f0) / (1.0f - true_f0);
  const float3 mean = f0 + slope * fmax(fresnel_dielectric_mean(ior) - true_f0, 0.0f);
  const float3 boost = ggx_multiple_scattering(energy, mean);
  lobe->ior = ior;
  lobe->reflectance.flat += (f0 - slope * true_f0) * boost * weight;
  lobe->reflectance.dielectric = slope * boost * weight;

  const float rise = ggx_fresnel_rise(scene, material->roughness, cosine, true_f0);
  const float3 albedo = (f0 + (1.0f - f0) * rise) * boost * energy.albedo;
  lobe->albedo += average(albedo) * weight;
  return saturate(1.0f - largest(albedo));
}

KERNEL_FN void closures_add_principled(const SceneView *scene, const ShadingPoint *point,
                                       const Principled *material, float weight,
                                       Closures *closures) {
  const float3 normal = specular_normal(material->normal, point->geometric_normal, point->incoming);
  const float cosine = dot(normal, point->incoming);
  const GgxEnergy energy = material->multiple_scattering
                               ? ggx_energy(scene, material->roughness, cosine)
                               : ggx_nothing_lost();
  const float metallic = saturate(material->metallic);
  MicrofacetLobe lobe = microfacet_lobe(normal, material->roughness);
  if (metallic > 0.0f) {
    principled_add_metal(material, energy, cosine, weight * metallic, &lobe);
  }
  if (metallic < 1.0f) {
    weight *= 1.0f - metallic;
    weight *= principled_add_specular(scene, material, energy, cosine, weight, &lobe);
    closures_add_diffuse(closures, material->normal, non_negative(material->base_color) * weight);
  }
  closures_add_microfacet(closures, &lobe);
}

KERNEL_END
