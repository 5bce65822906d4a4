// The passes of the film. A batch's result holds those in use one after another, each with the
// channels of a pixel together.
#pragma once

#include "kernel/math/vector.h"

// Pairs of an id and its weight, in no order. An id is a whole number from 1; a free pair has 0.
// A film has at least this many for a pixel, and two more than the levels that it shows.
#define MATTE_PAIRS 8
#define MAX_MATTE_LEVELS 16

// X(name, channels, how two results merge). Files store the names, so these must not change.
#define FILM_PASS_LIST(X)                                                                          \
  X(COMBINED, 4, MERGE_SUM) /* R, G, B, and how much of the background shows through. */           \
  X(SAMPLE_COUNT, 1, MERGE_SUM)                                                                    \
  X(DEPTH, 1, MERGE_SUM) /* These four are of sample 0 alone: a mean would be of nothing. */       \
  X(POSITION, 3, MERGE_SUM)                                                                        \
  X(OBJECT_INDEX, 1, MERGE_SUM)                                                                    \
  X(MATERIAL_INDEX, 1, MERGE_SUM)                                                                  \
  X(NORMAL, 3, MERGE_SUM)                                                                          \
  X(UV, 3, MERGE_SUM)                                                                              \
  X(CLARITY, 1, MERGE_SUM)      /* One less the mist. */                                           \
  X(GUIDE_ALBEDO, 3, MERGE_SUM) /* The guides show what is seen in mirrors and through glass. */   \
  X(GUIDE_NORMAL, 3, MERGE_SUM)                                                                    \
  X(AMBIENT_OCCLUSION, 3, MERGE_SUM)                                                               \
  X(EMISSION, 3, MERGE_SUM)                                                                        \
  X(ENVIRONMENT, 3, MERGE_SUM)                                                                     \
  X(DIFFUSE_COLOR, 3, MERGE_SUM)                                                                   \
  X(DIFFUSE_DIRECT, 3, MERGE_SUM) /* Each indirect pass follows its direct one. */                 \
  X(DIFFUSE_INDIRECT, 3, MERGE_SUM)                                                                \
  X(GLOSSY_COLOR, 3, MERGE_SUM)                                                                    \
  X(GLOSSY_DIRECT, 3, MERGE_SUM)                                                                   \
  X(GLOSSY_INDIRECT, 3, MERGE_SUM)                                                                 \
  X(TRANSMISSION_COLOR, 3, MERGE_SUM)                                                              \
  X(TRANSMISSION_DIRECT, 3, MERGE_SUM)                                                             \
  X(TRANSMISSION_INDIRECT, 3, MERGE_SUM)                                                           \
  X(VOLUME_DIRECT, 3, MERGE_SUM)                                                                   \
  X(VOLUME_INDIRECT, 3, MERGE_SUM)                                                                 \
  X(MOTION_BEFORE, 3, MERGE_SUM) /* In pixels, and the samples that met a surface. */              \
  X(MOTION_AFTER, 3, MERGE_SUM)                                                                    \
  X(GUIDE_MOTION, 3, MERGE_SUM)                                                                    \
  X(GUIDE_MIRRORED_MOTION, 3, MERGE_SUM)                                                           \
  X(GUIDE_SPECULAR_ALBEDO, 3, MERGE_SUM)                                                           \
  X(GUIDE_ROUGHNESS, 1, MERGE_SUM)                                                                 \
  X(GUIDE_DEPTH, 1, MERGE_SUM)                                                                     \
  X(VOLUME_SCATTER, 3, MERGE_SUM)                                                                  \
  X(VOLUME_TRANSMIT, 3, MERGE_SUM)                                                                 \
  X(MAJORANT_DEPTH, 1, MERGE_SUM) /* Optical, of camera rays, */                                   \
  X(MAJORANT_COUNT, 1, MERGE_SUM) /* and how many of them met a volume. */                         \
  X(RENDER_TIME, 1, MERGE_SUM) /* Kernels count rays, and their devices make that milliseconds. */ \
  X(CATCHER_LIT, 3, MERGE_SUM) /* The light of shadow catchers, */                                 \
  X(CATCHER_BARE, 3, MERGE_SUM)     /* the same with no other object in the scene, */              \
  X(CATCHER_BACKDROP, 4, MERGE_SUM) /* and the world behind them, with how much they cover. */     \
  X(CATCHER_BESIDE, 1, MERGE_SUM)   /* How much of the world shows beside them. */                 \
  X(OBJECT_MATTE, 2 * MATTE_PAIRS, MERGE_BY_ID)                                                    \
  X(MATERIAL_MATTE, 2 * MATTE_PAIRS, MERGE_BY_ID)                                                  \
  X(ASSET_MATTE, 2 * MATTE_PAIRS, MERGE_BY_ID)                                                     \
  X(AOV, 4, MERGE_SUM) /* One for each AOV or light group; an AOV's fourth counts samples. */

KERNEL_BEGIN

enum { MERGE_SUM, MERGE_BY_ID };

#define DECLARE_PASS(name, channels, merge) PASS_##name,
enum { FILM_PASS_LIST(DECLARE_PASS) PASS_KINDS };
#undef DECLARE_PASS

// Every film has the first two passes.
enum { COMBINED_START = 0, SAMPLE_COUNT_START = 4, BASIC_CHANNELS = 5 };

// These need FEATURE_RARE_PASSES.
enum {
  FILM_UNREFLECTED_GUIDES = 1 << 0, // They stop at mirrors and glass.
  FILM_ALBEDO_BY_KIND = 1 << 1,     // A lobe is diffuse or specular by its kind, not its roughness.
  FILM_EVEN_FIRST_SCATTERING = 1 << 2, // See tosses_coin().
};

// What is at KernelShader::pass_words: the attribute slot of the UVs, the first of the two of
// offsets to other frames, then each AOV's program.
enum { PASS_WORD_UV, PASS_WORD_OFFSETS, PASS_WORD_AOVS };

typedef struct {
  uint starts[PASS_KINDS]; // The number of channels before each pass; NO_INDEX if it is not in use.
  uint aov_count;
  uint channels;
  float mist_start;
  float mist_depth;
  uint matte_pairs;
  uint options;         // FILM_* bits.
  uint other_cameras;   // Into motions, or NO_INDEX: see camera_in_frame().
  float from_rec709[9]; // The primaries, in the working space.
} KernelFilm;
ASSERT_SIZE(KernelFilm, 244);

KERNEL_END
