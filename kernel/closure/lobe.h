// What every kind of lobe has in common. Directions point away from the surface.
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

typedef struct {
  float3 value; // The BSDF times the cosine of the outgoing direction.
  float pdf;    // Per solid angle.
} BsdfValue;

KERNEL_FN BsdfValue no_bsdf_value(void) {
  BsdfValue none;
  none.value = splat3(0.0f);
  none.pdf = 0.0f;
  return none;
}

// The kinds of event. Each has its bounce limit, but that translucency counts as transmission, and
// that going under a surface counts only on coming out.
enum {
  SCATTER_NONE,
  SCATTER_DIFFUSE,
  SCATTER_GLOSSY,
  SCATTER_VOLUME,
  SCATTER_TRANSMISSION, // From here on, they cross the surface.
  SCATTER_TRANSLUCENT,
  SCATTER_TRANSPARENT,
  SCATTER_PORTAL,
  SCATTER_SUBSURFACE,
};

typedef struct {
  float3 direction;
  uint kind;
  bool singular; // The only direction possible: a mirror, smooth glass, or transparency.
  float3 weight; // Value over pdf.
  float pdf;     // Unless singular.
  float alpha;   // Of the microfacet lobe that gave it.
  uint lobe;     // The index of a subsurface lobe or a portal, or LOBE_OF_HAIR.
} BsdfSample;
#define LOBE_OF_HAIR NO_INDEX

KERNEL_FN BsdfSample no_bsdf_sample(void) {
  BsdfSample none;
  none.direction = splat3(0.0f);
  none.kind = SCATTER_NONE;
  none.singular = false;
  none.weight = splat3(0.0f);
  none.pdf = 0.0f;
  none.alpha = 1.0f;
  none.lobe = 0;
  return none;
}

KERNEL_END
