// The coarse features by which OpenCL programs are specialised.
#pragma once

#include "kernel/compat.h"

// X(name, bit)
#define KERNEL_FEATURE_LIST(X)                                                                     \
  X(INSTANCES, 0)      /* A two-level BVH. */                                                      \
  X(TRANSPARENCY, 1)   /* Surfaces that rays pass straight through. */                             \
  X(MANY_LOBES, 2)     /* A shader with more than one lobe of a kind. */                           \
  X(LAMPS, 3)          /* Point, spot and area lights. */                                          \
  X(MESH_LIGHTS, 4)    /* Emissive triangles that are sampled as lights. */                        \
  X(WORLD_LIGHT, 5)    /* An importance-sampled world. */                                          \
  X(SHADED_LIGHTS, 6)  /* A lamp, sun or mesh light whose emission is not constant. */             \
  X(LIGHT_TREE, 7)     /* Lights are picked by what they give each point. */                       \
  X(PORTALS, 8)        /* The world is sampled through openings. */                                \
  X(CAMERAS, 9)        /* A lens, or a projection other than perspective. */                       \
  X(MATH_NODES, 10)    /* Converter and colour nodes. */                                           \
  X(PATTERNS, 11)      /* The common procedural textures. */                                       \
  X(RARE_PATTERNS, 12) /* The others. */                                                           \
  X(SURFACE_NODES, 13) /* Bump, normal maps, Fresnel and other inputs. */                          \
  X(IMAGE_MODES, 14)   /* Cubic filtering, tiles and projections. */                               \
  X(SKY, 15)           /* The physical sky, and IES profiles. */                                   \
  X(LAYERS, 16)        /* Coat, sheen, transmission, holdout. */                                   \
  X(RARE_CLOSURES, 17) /* Anisotropy, thin films, and the less used BSDFs. */                      \
  X(PATH_STATE, 18)    /* Shaders or settings that depend on the kind of ray. */                   \
  X(VISIBILITY, 19)    /* Objects or lights that some kinds of ray do not see. */                  \
  X(SHADER_RAYS, 20)   /* Ambient occlusion, and Burley's subsurface probe. */                     \
  X(SUBSURFACE, 21)    /* Light that scatters under a surface. */                                  \
  X(VOLUMES, 22)       /* Media that absorb, scatter or shine. */                                  \
  X(MOTION, 23)        /* A camera or objects that move while the shutter is open. */              \
  X(PASSES, 24)        /* More than the picture itself, or a shadow catcher. */                    \
  X(CAUTIOUS_TREE, 25) /* The light tree picks as Cycles' does: see light/tree.h. */

KERNEL_BEGIN

#define DECLARE_FEATURE(name, bit) FEATURE_##name = 1 << (bit),
#define ADD_FEATURE(name, bit) | (1 << (bit))
enum { KERNEL_FEATURE_LIST(DECLARE_FEATURE) FEATURE_ALL = 0 KERNEL_FEATURE_LIST(ADD_FEATURE) };
// Those of a scene with plain materials and a pinhole camera.
enum { FEATURES_PLAIN = FEATURE_LIGHT_TREE - 1 };
#undef DECLARE_FEATURE
#undef ADD_FEATURE

// Adds those that the given ones are built on.
KERNEL_FN uint with_implied_features(uint features) {
  features |= (features & (FEATURE_SUBSURFACE | FEATURE_SHADER_RAYS)) != 0 ? FEATURE_VISIBILITY : 0;
  features |= (features & FEATURE_VOLUMES) != 0 ? FEATURE_TRANSPARENCY : 0;
  features |= (features & FEATURE_CAUTIOUS_TREE) != 0 ? FEATURE_LIGHT_TREE : 0;
  const uint with_state = FEATURE_VISIBILITY | FEATURE_VOLUMES | FEATURE_MOTION;
  return features | ((features & with_state) != 0 ? FEATURE_PATH_STATE : 0);
}

KERNEL_END

// An OpenCL program is built with KERNEL_FEATURES set; the CPU's builds also ask the scene.
// Code in a block `if (HAS_FEATURE(scene, NAME) && ...) { ... }` never reaches the driver of a
// scene without the feature: see kernel/host/specialise.h.
#ifdef __OPENCL_C_VERSION__
#define HAS_FEATURE(scene, name) program_has(FEATURE_##name)
static inline bool program_has(uint feature) {
  return (KERNEL_FEATURES & feature) != 0;
}
#else
#ifndef KERNEL_FEATURES
#define KERNEL_FEATURES FEATURE_ALL
#endif
#define HAS_FEATURE(scene, name)                                                                   \
  (((scene)->constants->features & KERNEL_FEATURES & FEATURE_##name) != 0)
#endif
