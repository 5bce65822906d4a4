// Light that goes under a surface, and comes out elsewhere.
#pragma once

#include "kernel/closure/lobe.h"

KERNEL_BEGIN

enum {
  SUBSURFACE_RANDOM_WALK, // Cycles 5.1's: the legacy walk, with no negative anisotropy.
  SUBSURFACE_BURLEY,
  SUBSURFACE_SKIN,
  SUBSURFACE_VAN_DE_HULST,
  SUBSURFACE_LEGACY,
};

// A channel with a smaller radius is plain diffuse.
#define MIN_SUBSURFACE_RADIUS 1e-8f

typedef struct {
  float3 normal;
  float3 color; // The albedo, times the lobe's weight.
  float3 albedo;
  float3 radius;
  // Of the refraction with which a random walk starts.
  float alpha;
  float ior;
  float anisotropy;
  uint method;
} SubsurfaceLobe;

KERNEL_END
