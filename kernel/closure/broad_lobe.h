// What the lobes without microfacets have in common.
#pragma once

#include "kernel/closure/lobe.h"

KERNEL_BEGIN

enum {
  LOBE_LAMBERT,
  LOBE_SHEEN,
  LOBE_OREN_NAYAR,
  LOBE_TRANSLUCENT,
  LOBE_TOON,
  LOBE_GLOSSY_TOON,
  LOBE_VELVET,
  LOBE_PORTAL, // It sends the ray on from the place `tint`, in the direction `normal`.
};

typedef struct {
  float3 normal;
  float3 color;
  uint kind;
  // What these mean is up to the kind.
  float first, second;
  float3 tint;
} DiffuseLobe;

KERNEL_FN DiffuseLobe diffuse_lobe(float3 normal, float3 color) {
  const DiffuseLobe lobe = {normal, color, LOBE_LAMBERT, 0.0f, 0.0f, splat3(0.0f)};
  return lobe;
}

KERNEL_END
