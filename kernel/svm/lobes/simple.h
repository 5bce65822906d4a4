// Instructions that add one lobe.
#pragma once

#include "kernel/closure/specular.h"
#include "kernel/svm/path/layers.h"

KERNEL_BEGIN

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  uint kind;
  SvmVector color, normal;
  SvmFloat roughness; // Or a toon's size.
  SvmFloat smoothness;
} SvmDiffuse;

KERNEL_FN void svm_rare_diffuse(Svm svm, GLOBAL const SvmDiffuse *node, DiffuseLobe *lobe) {
  const float roughness = saturate(svm_float(svm, node->roughness));
  if (node->kind == LOBE_OREN_NAYAR) {
    if (roughness > MIN_LOBE_ALBEDO) {
      make_oren_nayar(svm.scene, lobe, roughness, saturate3(svm_vector(svm, node->color)),
                      svm.point->incoming);
    }
    return;
  }
  lobe->kind = node->kind;
  lobe->first = roughness;
  if (node->kind == LOBE_TRANSLUCENT) {
    lobe->normal = -corrected_normal(svm.scene, svm.point, lobe->normal);
  } else if (is_toon(lobe)) {
    lobe->first = fmax(roughness, 1e-3f) * (0.5f * PI);
    lobe->second = saturate(svm_float(svm, node->smoothness)) * (0.5f * PI);
    if (node->kind == LOBE_GLOSSY_TOON && !specular_view(svm.scene, svm.point).reflects) {
      lobe->color = splat3(0.0f);
    }
  }
}

KERNEL_FN void svm_diffuse(Svm svm, GLOBAL const SvmDiffuse *node, Closures *closures) {
  const float3 color = non_negative(svm_vector(svm, node->color)) * svm_float(svm, node->weight);
  DiffuseLobe lobe = diffuse_lobe(svm_normal(svm, node->normal), color);
  if (HAS_FEATURE(svm.scene, LAYERS) && node->kind == LOBE_SHEEN) {
    make_sheen(&lobe, svm_float(svm, node->roughness), svm.point->incoming);
  }
  if (HAS_FEATURE(svm.scene, RARE_CLOSURES) && node->kind > LOBE_SHEEN) {
    svm_rare_diffuse(svm, node, &lobe);
  }
  closures_add_diffuse(closures, lobe);
}

// The operands that all microfacet lobes have.
typedef struct {
  SvmVector normal;
  SvmFloat roughness;
  uint shape;
  uint multiple_scattering;
} SvmFacets;

typedef struct {
  SvmVector tangent;
  SvmFloat amount, turns;
} SvmAnisotropy;

KERNEL_FN MicrofacetLobe svm_microfacet_lobe(Svm svm, GLOBAL const SvmFacets *facets) {
  return microfacet_lobe(corrected_normal(svm.scene, svm.point, svm_normal(svm, facets->normal)),
                         svm_float(svm, facets->roughness));
}

// As the Glossy and Glass BSDFs mean their anisotropy.
KERNEL_FN void svm_set_shape(Svm svm, GLOBAL const SvmFacets *facets,
                             GLOBAL const SvmAnisotropy *anisotropy, MicrofacetLobe *lobe) {
  const float amount = clamp(svm_float(svm, anisotropy->amount), -0.99f, 0.99f);
  microfacet_set_shape(lobe, facets->shape, amount < 0.0f ? 1.0f + amount : 1.0f / (1.0f - amount),
                       svm_vector(svm, anisotropy->tangent), svm_float(svm, anisotropy->turns));
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  SvmVector color;
  SvmFacets facets;
  SvmAnisotropy anisotropy;
} SvmGlossy;

KERNEL_FN void svm_glossy(Svm svm, GLOBAL const SvmGlossy *node, Closures *closures) {
  const float3 color = non_negative(svm_vector(svm, node->color));
  MicrofacetLobe lobe = svm_microfacet_lobe(svm, &node->facets);
  if (HAS_FEATURE(svm.scene, RARE_CLOSURES)) {
    svm_set_shape(svm, &node->facets, &node->anisotropy, &lobe);
  }
  lobe.reflectance.flat = color * svm_float(svm, node->weight);
  lobe.albedo =
      specular_view(svm.scene, svm.point).reflects ? average(lobe.reflectance.flat) : 0.0f;
  const float cosine = dot(lobe.normal, svm.point->incoming);
  lobe.reflectance.flat *= ggx_multiple_scattering(
      lobe_energy(svm.scene, &lobe, cosine, node->facets.multiple_scattering != 0),
      saturate3(color));
  closures_add_microfacet(svm.scene, closures, &lobe);
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  uint is_conductor;
  SvmVector color, edge_tint; // Or a conductor's n and k.
  SvmFacets facets;
  SvmAnisotropy anisotropy;
  SvmFilm film;
} SvmMetallic;

KERNEL_FN void svm_metallic(Svm svm, GLOBAL const SvmMetallic *node, Closures *closures) {
  MicrofacetLobe lobe = svm_microfacet_lobe(svm, &node->facets);
  microfacet_set_shape(
      &lobe, node->facets.shape, aspect_from(svm_float(svm, node->anisotropy.amount)),
      svm_vector(svm, node->anisotropy.tangent), svm_float(svm, node->anisotropy.turns));
  const ThinFilm film = svm_film(svm, node->film);
  const float3 first = non_negative(svm_vector(svm, node->color));
  const float3 second = non_negative(svm_vector(svm, node->edge_tint));
  Optics optics = {first, second, splat3(0.0f), {0.0f, 1.0f}, OPTICS_CONDUCTOR};
  float3 f0 = saturate3(first);
  float3 edge = metal_edge_term(f0, saturate3(second));
  if (node->is_conductor != 0) {
    // The tinted model, fitted to the conductor, says how much light bounces between facets.
    f0 = optics_reflectance(optics, 1.0f);
    edge = metal_edge_through(f0, optics_reflectance(optics, 1.0f / 7.0f));
    optics.film = film;
  } else {
    optics = tinted_metal_optics(f0, edge, film);
  }
  const float cosine = dot(lobe.normal, svm.point->incoming);
  const float weight =
      specular_view(svm.scene, svm.point).reflects ? svm_float(svm, node->weight) : 0.0f;
  make_metal(&lobe, lobe_energy(svm.scene, &lobe, cosine, node->facets.multiple_scattering != 0),
             cosine, f0, edge, weight);
  if (node->is_conductor != 0 || film.thickness > THINNEST_FILM) {
    give_metal_optics(&lobe, optics);
  }
  closures_add_microfacet(svm.scene, closures, &lobe);
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  uint only_refracts;
  SvmVector color;
  SvmFloat ior;
  SvmFacets facets;
  SvmAnisotropy anisotropy;
  SvmFilm film;
} SvmGlass;

KERNEL_FN void svm_glass(Svm svm, GLOBAL const SvmGlass *node, Closures *closures) {
  const float3 color = non_negative(svm_vector(svm, node->color));
  Glass glass = {color,
                 color,
                 splat3(1.0f),
                 fmax(svm_float(svm, node->ior), 1e-5f),
                 svm_film(svm, node->film),
                 node->facets.multiple_scattering != 0};
  MicrofacetLobe lobe = svm_microfacet_lobe(svm, &node->facets);
  if (HAS_FEATURE(svm.scene, RARE_CLOSURES)) {
    svm_set_shape(svm, &node->facets, &node->anisotropy, &lobe);
    if (node->only_refracts != 0) {
      glass.reflection_tint = splat3(0.0f);
      lobe.optics.kind = OPTICS_REFRACTION;
    }
  }
  make_glass(svm.scene, &lobe, specular_view(svm.scene, svm.point), glass,
             splat3(svm_float(svm, node->weight)));
  closures_add_microfacet(svm.scene, closures, &lobe);
}

typedef struct {
  uint method;
  SvmVector radius;
  SvmFloat scale, ior, anisotropy;
} SvmScattering;

// Its alpha is left for the caller to set.
KERNEL_FN SubsurfaceLobe svm_subsurface_lobe(Svm svm, GLOBAL const SvmScattering *operands,
                                             float3 normal, float3 albedo, float3 weight) {
  SubsurfaceLobe lobe;
  lobe.normal = normal;
  lobe.color = albedo * weight;
  lobe.albedo = albedo;
  lobe.radius = svm_vector(svm, operands->radius) * svm_float(svm, operands->scale);
  lobe.alpha = 1.0f;
  lobe.ior = svm_float(svm, operands->ior);
  lobe.method = operands->method;
  lobe.anisotropy = clamp(svm_float(svm, operands->anisotropy),
                          lobe.method == SUBSURFACE_RANDOM_WALK ? 0.0f : -0.99f,
                          lobe.method == SUBSURFACE_VAN_DE_HULST ? 0.99f : 0.9f);
  return lobe;
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  SvmVector color, normal;
  SvmFloat alpha;
  SvmScattering scattering;
} SvmSubsurface;

KERNEL_FN void svm_subsurface(Svm svm, GLOBAL const SvmSubsurface *node, Closures *closures) {
  SubsurfaceLobe lobe = svm_subsurface_lobe(svm, &node->scattering, svm_normal(svm, node->normal),
                                            non_negative(svm_vector(svm, node->color)),
                                            splat3(svm_float(svm, node->weight)));
  lobe.alpha = saturate(svm_float(svm, node->alpha));
  closures_add_subsurface(svm.point, closures, lobe);
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  SvmVector color, position, direction;
} SvmRayPortal;

KERNEL_FN void svm_ray_portal(Svm svm, GLOBAL const SvmRayPortal *node, Closures *closures) {
  DiffuseLobe lobe =
      diffuse_lobe(normalize_or(svm_vector(svm, node->direction), -svm.point->incoming),
                   non_negative(svm_vector(svm, node->color)) * svm_float(svm, node->weight));
  lobe.kind = LOBE_PORTAL;
  lobe.tint = svm_vector(svm, node->position);
  if (is_within_reach(lobe.tint)) {
    closures_add_diffuse(closures, lobe);
  }
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
} SvmHoldout;

KERNEL_FN void svm_holdout(Svm svm, GLOBAL const SvmHoldout *node, Closures *closures) {
  closures->holdout += svm_float(svm, node->weight);
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  SvmVector normal;
} SvmSurfaceNormal;

KERNEL_FN void svm_surface_normal(Svm svm, GLOBAL const SvmSurfaceNormal *node,
                                  Closures *closures) {
  closures->surface_normal = svm_normal(svm, node->normal);
}

KERNEL_END
