// What a point's lobes look like, for the film's passes.
#pragma once

#include "kernel/closure/closures.h"

KERNEL_BEGIN

// A lobe narrower than this shows a picture of its surroundings.
#define SHARP_ALPHA 0.0056f

typedef struct {
  float3 diffuse, glossy, transmission; // Albedos.
  float3 normal;                        // Their mean.
  float sharp;                          // The part of lobe_albedo.
} Appearance;

KERNEL_FN void add_microfacet_appearance(const SceneView *scene, const MicrofacetLobe *lobe,
                                         float3 incoming, Appearance *look) {
  const FacetResponse facet = facet_response(scene, lobe, saturate(dot(lobe->normal, incoming)));
  // One facet gives the hue. How much all of them reflect is known only for an opaque lobe.
  const float scale =
      is_zero(lobe->transmittance) ? safe_divide(lobe->albedo, average(facet.reflected)) : 1.0f;
  look->glossy += facet.reflected * scale;
  look->transmission += facet.transmitted;
  look->normal += lobe->normal * lobe->albedo;
  look->sharp += lobe->alpha < SHARP_ALPHA ? lobe->albedo : 0.0f;
}

KERNEL_FN Appearance appearance_of(const SceneView *scene, const ShadingPoint *point,
                                   const Closures *closures) {
  Appearance look = {splat3(0.0f), splat3(0.0f), splat3(0.0f), splat3(0.0f), 0.0f};
  FOR_EACH_LOBE (i, closures->diffuse_count) {
    const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
    const float side = diffuse_event(scene, lobe) == SCATTER_TRANSLUCENT ? -1.0f : 1.0f;
    look.diffuse += lobe->color;
    look.normal += lobe->normal * (side * average(lobe->color));
  }
  if (HAS_FEATURE(scene, SUBSURFACE)) {
    FOR_EACH_LOBE (i, closures->subsurface_count) {
      const SubsurfaceLobe *lobe = &closures->subsurface[LOBE_INDEX(i)];
      look.diffuse += lobe->color;
      look.normal += lobe->normal * average(lobe->color);
    }
  }
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    add_microfacet_appearance(scene, &closures->microfacet[LOBE_INDEX(i)], point->incoming, &look);
  }
  look.normal = unit_or(look.normal, point->normal);
  return look;
}

KERNEL_END
