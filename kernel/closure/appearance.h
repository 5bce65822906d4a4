// What a point's lobes look like, for the film's passes.
#pragma once

#include "kernel/closure/closures.h"
#include "kernel/closure/ggx_energy.h"

KERNEL_BEGIN

// A lobe shows a picture of its surroundings the more, the narrower it is than this.
#define SHARP_ALPHA 0.15f

typedef struct {
  float3 diffuse, glossy, transmission; // Albedos.
  float3 sharp;                         // The part of them that shows a picture.
  float3 normal;                        // The sum over the lobes, weighted by their albedos.
  float smoothness;                     // Likewise, of one less the roughness.
  float3 matte, shiny; // The albedos of the lobes of diffuse kinds, and of glossy kinds or glass.
} Appearance;

// As in Cycles, a lobe's albedo is its mean Fresnel factor: it leaves out a metal's tint at the
// edge, and what a singly scattering lobe loses. With optics, the facet along the normal stands for
// all.
KERNEL_FN void add_microfacet_appearance(const SceneView *scene, const MicrofacetLobe *lobe,
                                         float3 incoming, Appearance *look) {
  const float cosine = saturate(dot(lobe->normal, incoming));
  const float roughness = sqrt(lobe->alpha);
  const float f0 = f0_from_ior(lobe->ior);
  const float dielectric = interpolate(f0, 1.0f, ggx_fresnel_rise(scene, roughness, cosine, f0));
  FacetResponse mean;
  mean.reflected =
      non_negative(lobe->reflectance.flat + lobe->reflectance.dielectric * dielectric +
                   lobe->reflectance.schlick * ggx_schlick_rise(scene, roughness, cosine));
  mean.transmitted = lobe->transmittance * (1.0f - dielectric);
  if (HAS_FEATURE(scene, RARE_CLOSURES) && lobe->optics.kind != OPTICS_NONE) {
    mean = facet_response(scene, lobe, cosine);
  }
  const float3 albedo = (mean.reflected + mean.transmitted) * lobe->single_scattering;
  look->glossy += mean.reflected * lobe->single_scattering;
  look->transmission += mean.transmitted * lobe->single_scattering;
  look->sharp += albedo * (1.0f - smooth_step(lobe->alpha / SHARP_ALPHA));
  look->normal += lobe->normal * average(albedo);
  if (HAS_FEATURE(scene, RARE_PASSES)) {
    look->smoothness += (1.0f - roughness) * average(albedo);
    look->shiny += is_zero(mean.reflected) ? splat3(0.0f) : albedo;
  }
}

// As in Cycles, Chiang's hair has the colour of a mass of it, with the first reflection on top, and
// Huang's that of one smooth fibre.
KERNEL_FN void add_hair_appearance(const ShadingPoint *point, const HairLobe *lobe,
                                   Appearance *look) {
  float3 albedo = lobe->weight;
  if (lobe->kind == HAIR_CHIANG) {
    const float cosine =
        incoming_in_frame(lobe, point->incoming).x * safe_sqrt(1.0f - square(lobe->offset));
    albedo *= color_of_absorption(lobe->absorption, lobe->longitudinal) +
              fresnel_dielectric(cosine, lobe->ior);
  }
  if (lobe->kind == HAIR_HUANG) {
    // Cycles measures the offset along the major axis, whichever way that points.
    HairLobe turned = *lobe;
    turned.offset =
        clamp(lobe->major.y * lobe->offset + lobe->major.x * safe_sqrt(1.0f - square(lobe->offset)),
              -1.0f, 1.0f);
    const SmoothFibre fibre = cross_smooth_fibre(&turned, incoming_in_frame(lobe, point->incoming));
    albedo *= sum_of_orders(&fibre.orders);
  }
  look->glossy += lobe->kind == HAIR_TRANSMISSION ? splat3(0.0f) : albedo;
  look->transmission += lobe->kind == HAIR_TRANSMISSION ? albedo : splat3(0.0f);
  look->shiny += lobe->kind == HAIR_TRANSMISSION ? splat3(0.0f) : albedo;
  look->normal += hair_normal(point, lobe) * average(albedo);
}

KERNEL_FN Appearance appearance_of(const SceneView *scene, const ShadingPoint *point,
                                   const Closures *closures) {
  const float3 none = splat3(0.0f);
  Appearance look = {none, none, none, none, none, 0.0f, none, none};
  FOR_EACH_LOBE (i, closures->diffuse_count) {
    const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
    if (is_portal(scene, lobe)) {
      continue;
    }
    const float side = diffuse_event(scene, lobe) == SCATTER_TRANSLUCENT ? -1.0f : 1.0f;
    look.diffuse += lobe->color;
    look.normal += lobe->normal * (side * average(lobe->color));
    if (HAS_FEATURE(scene, RARE_PASSES)) {
      look.matte += lobe->kind < LOBE_GLOSSY_TOON ? lobe->color : none;
      look.shiny += lobe->kind < LOBE_GLOSSY_TOON ? none : lobe->color;
    }
  }
  if (HAS_FEATURE(scene, SUBSURFACE)) {
    FOR_EACH_LOBE (i, closures->subsurface_count) {
      const SubsurfaceLobe *lobe = &closures->subsurface[LOBE_INDEX(i)];
      look.diffuse += lobe->color;
      look.matte += lobe->color;
      look.normal += lobe->normal * average(lobe->color);
    }
  }
  if (HAS_FEATURE(scene, HAIR)) {
    FOR_EACH_LOBE (i, closures->hair_count) {
      add_hair_appearance(point, &closures->hair[LOBE_INDEX(i)], &look);
    }
  }
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    add_microfacet_appearance(scene, &closures->microfacet[LOBE_INDEX(i)], point->incoming, &look);
  }
  return look;
}

KERNEL_END
