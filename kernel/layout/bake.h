// Baking: pixels that show places on one object's surface.
#pragma once

#include "kernel/compat.h"

KERNEL_BEGIN

typedef struct {
  uint triangle; // Of the object's, or NO_INDEX.
  float u, v;    // The weights of its second and third vertex, at the pixel's middle.
  float u_across, u_down, v_across, v_down;
} KernelTexel;
ASSERT_SIZE(KernelTexel, 28);

enum { BAKE_ALONG_NORMAL, BAKE_FROM_CAMERA, BAKE_WORLD };

enum {
  BAKE_NO_DIFFUSE = 1 << 0,
  BAKE_NO_GLOSSY = 1 << 1,
  BAKE_NO_TRANSMISSION = 1 << 2,
  BAKE_NO_EMISSION = 1 << 3,
  BAKE_NO_DIRECT_LIGHT = 1 << 4,
  BAKE_ROUGHNESS = 1 << 5,
};

typedef struct {
  uint texel_count; // The pixels from here on are the camera's.
  uint first_triangle;
  uint instance;
  uint view;
  uint flags;
  uint unused[3];
} KernelBake;
ASSERT_SIZE(KernelBake, 32);

KERNEL_END
