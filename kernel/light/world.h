// Sampling the world with guides as well as its map: cones around the suns of a sky, which are too
// small for a map, and portals. A guide is a record of a sun or an area lamp, and is sampled as
// one.
#pragma once

#include "kernel/light/area.h"
#include "kernel/light/distant.h"

KERNEL_BEGIN

// About the solid angle that a portal fills. Zero from outdoors, and for a sun.
KERNEL_FN float portal_weight(GLOBAL const KernelLamp *guide, float3 origin) {
  const float3 offset = origin - unpack3(guide->position);
  const float area = guide->half_u * guide->half_v;
  const float height = dot(offset, unpack3(guide->direction));
  const float distance_squared = length_squared(offset) + area;
  return guide->type == LAMP_AREA && height > 0.0f
             ? area / distance_squared * (height * rsqrt(distance_squared) + 0.05f)
             : 0.0f;
}

// A guide's probability is its own, which a portal lacks, plus `per_weight` of its portal_weight().
typedef struct {
  float per_weight;
  float map;
} GuideShares;

KERNEL_FN GuideShares world_guide_shares(const SceneView *scene, float3 origin) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  float rest = 1.0f;
  float weights = 0.0f;
  for (uint i = 0; i < lights->world_guide_count; i++) {
    GLOBAL const KernelLamp *guide = ADDRESS(scene, lamps, lights->lamp_count + i);
    rest -= guide->probability;
    weights += portal_weight(guide, origin);
  }
  const float portals = weights > 1e-30f ? rest * lights->portal_share : 0.0f;
  const GuideShares shares = {safe_divide(portals, weights), rest - portals};
  return shares;
}

// The index of a guide, or of the world's own lamp. `number` is left uniform, for further use.
KERNEL_FN uint world_pick_guide(const SceneView *scene, float3 origin, float *number) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const GuideShares shares = world_guide_shares(scene, origin);
  uint index = lights->lamp_count - 1;
  float share = shares.map;
  for (uint i = 0; i < lights->world_guide_count && *number >= share; i++) {
    *number -= share;
    index = lights->lamp_count + i;
    GLOBAL const KernelLamp *guide = ADDRESS(scene, lamps, index);
    share = guide->probability + shares.per_weight * portal_weight(guide, origin);
  }
  *number = fmin(safe_divide(*number, share), BELOW_ONE);
  return index;
}

KERNEL_FN float guided_world_pdf(const SceneView *scene, float3 origin, float3 direction) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  const GuideShares shares = world_guide_shares(scene, origin);
  float pdf = shares.map * world_pdf(scene, direction);
  for (uint i = 0; i < lights->world_guide_count; i++) {
    GLOBAL const KernelLamp *guide = ADDRESS(scene, lamps, lights->lamp_count + i);
    if (HAS_FEATURE(scene, LAMPS) && guide->type == LAMP_AREA) {
      pdf += shares.per_weight * portal_weight(guide, origin) *
             area_lamp_intersect(guide, origin, direction).pdf;
    }
    if (guide->type == LAMP_SUN) {
      pdf += guide->probability * sun_intersect(guide, direction).pdf;
    }
  }
  return pdf;
}

KERNEL_END
