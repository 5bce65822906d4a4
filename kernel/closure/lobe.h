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

// The bounce limit that an event counts against.
enum { SCATTER_NONE, SCATTER_DIFFUSE, SCATTER_GLOSSY, SCATTER_TRANSMISSION, SCATTER_TRANSPARENT };

typedef struct {
  float3 direction;
  uint kind;
  bool singular; // The only direction possible: a mirror, smooth glass, or transparency.
  float3 weight; // Value over pdf.
  float pdf;     // Unless singular.
} BsdfSample;

KERNEL_FN BsdfSample no_bsdf_sample(void) {
  BsdfSample none;
  none.direction = splat3(0.0f);
  none.kind = SCATTER_NONE;
  none.singular = false;
  none.weight = splat3(0.0f);
  none.pdf = 0.0f;
  return none;
}

KERNEL_END
