// What a bake keeps of the surface that it shows.
#pragma once

#include "kernel/bvh/aimed.h"
#include "kernel/closure/closures.h"
#include "kernel/integrator/path.h"

KERNEL_BEGIN

KERNEL_FN bool bake_drops_direct_light(const SceneView *scene) {
  return HAS_FEATURE(scene, BAKE) && (scene->constants->bake.flags & BAKE_NO_DIRECT_LIGHT) != 0;
}

// Of the lobes that have one, each weighed by its colour at a grazing angle; one if there are none.
KERNEL_FN float mean_roughness(const SceneView *scene, const Closures *closures) {
  float sum = 0.0f;
  float weights = 0.0f;
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    const MicrofacetLobe *lobe = &closures->microfacet[LOBE_INDEX(i)];
    const float3 grazing =
        lobe->reflectance.flat + lobe->reflectance.schlick + lobe->reflectance.dielectric;
    const float weight = fmax(average(grazing), average(lobe->transmittance));
    sum += weight * sqrt(lobe->alpha);
    weights += weight;
  }
  if (HAS_FEATURE(scene, RARE_CLOSURES)) {
    FOR_EACH_LOBE (i, closures->diffuse_count) {
      const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
      const float weight = lobe->kind == LOBE_OREN_NAYAR ? average(lobe->color) : 0.0f;
      sum += weight * lobe->first;
      weights += weight;
    }
  }
  return weights > 0.0f ? sum / weights : 1.0f;
}

// As in Cycles, glass goes only if neither of its halves is wanted.
KERNEL_FN bool bake_drops_microfacet(uint flags, const MicrofacetLobe *lobe) {
  const bool reflects =
      !is_zero(lobe->reflectance.flat + lobe->reflectance.schlick + lobe->reflectance.dielectric);
  const uint halves =
      (reflects ? BAKE_NO_GLOSSY : 0) | (is_zero(lobe->transmittance) ? 0 : BAKE_NO_TRANSMISSION);
  return (flags & halves) == halves;
}

KERNEL_FN void drop_unbaked_lobes(const SceneView *scene, uint flags, Closures *closures) {
  const uint diffuse_count = closures->diffuse_count;
  const uint microfacet_count = closures->microfacet_count;
  closures->lobe_albedo = 0.0f;
  closures->diffuse_count = 0;
  closures->microfacet_count = 0;
  FOR_EACH_LOBE (i, diffuse_count) {
    const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
    const bool is_glossy = diffuse_event(scene, lobe) == SCATTER_GLOSSY;
    if ((flags & (is_glossy ? BAKE_NO_GLOSSY : BAKE_NO_DIFFUSE)) == 0) {
      closures_add_diffuse(closures, *lobe);
    }
  }
  FOR_EACH_LOBE (i, microfacet_count) {
    if (!bake_drops_microfacet(flags, &closures->microfacet[LOBE_INDEX(i)])) {
      closures_add_microfacet(scene, closures, &closures->microfacet[LOBE_INDEX(i)]);
    }
  }
  closures->subsurface_count = (flags & BAKE_NO_DIFFUSE) != 0 ? 0 : closures->subsurface_count;
  FOR_EACH_LOBE (i, closures->subsurface_count) {
    closures->lobe_albedo += average(closures->subsurface[LOBE_INDEX(i)].color);
  }
  closures->hair_count = (flags & BAKE_NO_GLOSSY) != 0 ? 0 : closures->hair_count;
  FOR_EACH_LOBE (i, closures->hair_count) {
    closures->lobe_albedo += average(closures->hair[LOBE_INDEX(i)].weight);
  }
}

// For the surface that an aimed ray has hit. Nothing shows through it: where it is transparent, so
// is the picture.
KERNEL_FN void filter_baked_surface(const SceneView *scene, Path *path, Closures *closures) {
  const uint flags = scene->constants->bake.flags;
  path->ray.kind &= ~(uint)RAY_LOCAL;
  closures->holdout += average(closures->transparency);
  closures->transparency = splat3(0.0f);
  if ((flags & BAKE_ROUGHNESS) != 0) {
    closures->emission = splat3(mean_roughness(scene, closures));
    closures_drop_lobes(closures);
    return;
  }
  if ((flags & BAKE_NO_EMISSION) != 0) {
    closures->emission = splat3(0.0f);
  }
  if ((flags & (BAKE_NO_DIFFUSE | BAKE_NO_GLOSSY | BAKE_NO_TRANSMISSION)) != 0) {
    drop_unbaked_lobes(scene, flags, closures);
  }
}

KERNEL_END
