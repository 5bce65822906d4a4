// Instructions that add lobes. Each starts with its weight: its share of the mixes above it.
#pragma once

#include "kernel/closure/principled.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

typedef struct {
  SvmFloat weight;
  SvmVector color, normal;
} SvmDiffuse;

KERNEL_FN void svm_diffuse(Svm svm, GLOBAL const SvmDiffuse *node, Closures *closures) {
  const float3 color = non_negative(svm_vector(svm, node->color)) * svm_float(svm, node->weight);
  closures_add_diffuse(closures, svm_normal(svm, node->normal), color);
}

KERNEL_FN MicrofacetLobe svm_microfacet_lobe(Svm svm, SvmVector normal, float roughness) {
  const ShadingPoint *point = svm.point;
  return microfacet_lobe(
      specular_normal(svm_normal(svm, normal), point->geometric_normal, point->incoming),
      roughness);
}

typedef struct {
  SvmFloat weight;
  SvmVector color, normal;
  SvmFloat roughness;
  uint multiple_scattering;
} SvmGlossy;

KERNEL_FN void svm_glossy(Svm svm, GLOBAL const SvmGlossy *node, Closures *closures) {
  const float roughness = svm_float(svm, node->roughness);
  const float3 color = non_negative(svm_vector(svm, node->color));
  MicrofacetLobe lobe = svm_microfacet_lobe(svm, node->normal, roughness);
  lobe.reflectance.flat = color * svm_float(svm, node->weight);
  lobe.albedo = average(lobe.reflectance.flat);
  if (node->multiple_scattering != 0) {
    const float cosine = dot(lobe.normal, svm.point->incoming);
    lobe.reflectance.flat *=
        ggx_multiple_scattering(ggx_energy(svm.scene, roughness, cosine), saturate3(color));
  }
  closures_add_microfacet(closures, &lobe);
}

typedef struct {
  SvmFloat weight;
  SvmVector color, normal;
  SvmFloat roughness, ior;
} SvmGlass;

KERNEL_FN void svm_glass(Svm svm, GLOBAL const SvmGlass *node, Closures *closures) {
  const float3 color = non_negative(svm_vector(svm, node->color)) * svm_float(svm, node->weight);
  const float ior = fmax(svm_float(svm, node->ior), 1e-5f);
  // With no change of index light goes straight on, however rough the surface.
  const float roughness = fabs(ior - 1.0f) < 1e-4f ? 0.0f : svm_float(svm, node->roughness);
  MicrofacetLobe lobe = svm_microfacet_lobe(svm, node->normal, roughness);
  lobe.ior = (svm.point->flags & POINT_BACKFACING) != 0 ? 1.0f / ior : ior;
  lobe.reflectance.dielectric = color;
  lobe.transmittance = color;
  lobe.albedo = average(color);
  closures_add_microfacet(closures, &lobe);
}

typedef struct {
  SvmFloat weight;
  SvmVector base_color, specular_tint, normal;
  SvmFloat metallic, roughness, ior, specular_level;
  uint multiple_scattering;
} SvmPrincipled;

KERNEL_FN void svm_principled(Svm svm, GLOBAL const SvmPrincipled *node, Closures *closures) {
  Principled material;
  material.base_color = svm_vector(svm, node->base_color);
  material.specular_tint = svm_vector(svm, node->specular_tint);
  material.normal = svm_normal(svm, node->normal);
  material.metallic = svm_float(svm, node->metallic);
  material.roughness = svm_float(svm, node->roughness);
  material.ior = svm_float(svm, node->ior);
  material.specular_level = svm_float(svm, node->specular_level);
  material.multiple_scattering = node->multiple_scattering != 0;
  closures_add_principled(svm.scene, svm.point, &material, svm_float(svm, node->weight), closures);
}

KERNEL_END
