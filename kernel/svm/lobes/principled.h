// The Principled BSDF's instruction. Its `features` say which operands need to be read.
#pragma once

#include "kernel/svm/lobes/simple.h"
#include "kernel/svm/path/layers.h"

KERNEL_BEGIN

#define SPECTRUM_STEPS 256

typedef struct {
  SvmFloat inverse_abbe_number;
  // Into tables, for each of SPECTRUM_STEPS equally likely wavelengths: its colour, and how far its
  // index is from the nominal one, as a share of the difference between the F and C lines.
  uint spectrum;
} SvmDispersion;

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  SvmVector base_color, specular_tint;
  SvmFloat metallic, ior, specular_level;
  SvmFacets facets;
  SvmFloat transmission;
  SvmLayers layers;
  SvmFloat diffuse_roughness;
  SvmAnisotropy anisotropy;
  SvmFilm film;
  SvmFloat subsurface_weight;
  SvmScattering scattering;
  uint has_anisotropic_glass;
  SvmFloat thin_wall;
  SvmDispersion dispersion;
} SvmPrincipled;

KERNEL_FN Principled svm_principled_material(Svm svm, GLOBAL const SvmPrincipled *node) {
  Principled material;
  material.base_color = non_negative(svm_vector(svm, node->base_color));
  material.specular_tint = svm_vector(svm, node->specular_tint);
  material.normal = svm_normal(svm, node->facets.normal);
  material.metallic = saturate(svm_float(svm, node->metallic));
  material.roughness = saturate(svm_float(svm, node->facets.roughness));
  material.ior = fmax(svm_float(svm, node->ior), 1e-5f);
  material.specular_level = fmax(svm_float(svm, node->specular_level), 0.0f);
  material.multiple_scattering = node->facets.multiple_scattering != 0;
  material.transmission = saturate(svm_float(svm, node->transmission));
  material.tangent = svm_vector(svm, node->anisotropy.tangent);
  material.anisotropy = svm_float(svm, node->anisotropy.amount);
  material.anisotropy_turns = svm_float(svm, node->anisotropy.turns);
  material.diffuse_roughness = saturate(svm_float(svm, node->diffuse_roughness));
  material.film = svm_film(svm, node->film);
  material.has_anisotropic_glass = node->has_anisotropic_glass != 0;
  material.is_thin_wall = svm_float(svm, node->thin_wall) != 0.0f;
  material.dispersion = 0.0f;
  return material;
}

KERNEL_FN void svm_disperse(Svm svm, SvmDispersion operands, Principled *material,
                            Closures *closures) {
  const float amount = svm_float(svm, operands.inverse_abbe_number);
  if (amount > 0.0f && material->transmission > MIN_PRINCIPLED_WEIGHT && !material->is_thin_wall) {
    const uint step = (uint)(svm.point->wavelength * SPECTRUM_STEPS);
    GLOBAL const float *entry = ADDRESS(svm.scene, tables, operands.spectrum + 4 * step);
    closures->spectral_color = make_float3(entry[0], entry[1], entry[2]);
    material->dispersion = (material->ior - 1.0f) * amount * entry[3];
  }
}

KERNEL_FN void svm_principled(Svm svm, GLOBAL const SvmPrincipled *node, Closures *closures) {
  Principled material = svm_principled_material(svm, node);
  if (HAS_FEATURE(svm.scene, SPECIAL_TRANSMISSION)) {
    svm_disperse(svm, node->dispersion, &material, closures);
  }
  float3 weight = splat3(svm_float(svm, node->weight));
  if (HAS_FEATURE(svm.scene, MANY_LOBES) && HAS_FEATURE(svm.scene, LAYERS) &&
      FEATURE_IN(node->features, LAYERS)) {
    const PrincipledLayers layers = svm_layers(svm, &node->layers, material.normal);
    weight *= principled_layers(svm.scene, svm.point, &layers, weight.x, closures);
  }
  weight = principled_specular(svm.scene, svm.point, &material, weight, closures);

  if (HAS_FEATURE(svm.scene, SUBSURFACE) && FEATURE_IN(node->features, SUBSURFACE) &&
      !material.is_thin_wall) {
    const float share = saturate(svm_float(svm, node->subsurface_weight));
    SubsurfaceLobe under = svm_subsurface_lobe(svm, &node->scattering, material.normal,
                                               saturate3(material.base_color), weight * share);
    under.alpha = square(material.roughness);
    under.ior = under.method == SUBSURFACE_SKIN ? under.ior : principled_specular_ior(&material);
    closures_add_subsurface(svm.point, closures, under);
    weight *= 1.0f - share;
  }
  DiffuseLobe base = diffuse_lobe(material.normal, material.base_color * weight);
  if (HAS_FEATURE(svm.scene, RARE_CLOSURES) && material.diffuse_roughness > MIN_PRINCIPLED_WEIGHT) {
    make_oren_nayar(svm.scene, &base, material.diffuse_roughness, saturate3(material.base_color),
                    svm.point->incoming);
  }
  if (HAS_FEATURE(svm.scene, SPECIAL_TRANSMISSION) && material.is_thin_wall) {
    const float share = saturate(svm_float(svm, node->subsurface_weight));
    DiffuseLobe under = base;
    under.color = saturate3(material.base_color) * weight * share;
    add_thin_subsurface(under, svm_float(svm, node->scattering.anisotropy), closures);
    base.color *= 1.0f - share;
  }
  closures_add_diffuse(closures, base);
}

KERNEL_END
