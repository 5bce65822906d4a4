// The coarse features by which OpenCL programs are specialised.
#pragma once

#include "kernel/compat.h"

// X(name, bit)
#define KERNEL_FEATURE_LIST(X)                                                                     \
  X(INSTANCES, 0)     /* A two-level BVH. */                                                       \
  X(TRANSPARENCY, 1)  /* Surfaces that rays pass straight through. */                              \
  X(MANY_LOBES, 2)    /* A shader with more than one lobe of a kind. */                            \
  X(LAMPS, 3)         /* Point, spot and area lights. */                                           \
  X(MESH_LIGHTS, 4)   /* Emissive triangles that are sampled as lights. */                         \
  X(WORLD_LIGHT, 5)   /* An importance-sampled world. */                                           \
  X(SHADED_LIGHTS, 6) /* A lamp, sun or mesh light whose emission is not constant. */

KERNEL_BEGIN

#define DECLARE_FEATURE(name, bit) FEATURE_##name = 1 << (bit),
#define ADD_FEATURE(name, bit) | (1 << (bit))
enum { KERNEL_FEATURE_LIST(DECLARE_FEATURE) FEATURE_ALL = 0 KERNEL_FEATURE_LIST(ADD_FEATURE) };
#undef DECLARE_FEATURE
#undef ADD_FEATURE

KERNEL_END

// An OpenCL program is built with KERNEL_FEATURES set; the CPU's one build asks the scene.
#ifdef __OPENCL_C_VERSION__
#define HAS_FEATURE(scene, name) program_has(FEATURE_##name)
static inline bool program_has(uint feature) {
  return (KERNEL_FEATURES & feature) != 0;
}
#else
#define HAS_FEATURE(scene, name) (((scene)->constants->features & FEATURE_##name) != 0)
#endif
