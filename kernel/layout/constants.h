// What is the same for every ray of a render, and of a batch.
#pragma once

#include "kernel/layout/bake.h"
#include "kernel/layout/camera.h"
#include "kernel/layout/features.h"
#include "kernel/layout/film.h"
#include "kernel/layout/light.h"

KERNEL_BEGIN

enum { STRATEGY_MIS, STRATEGY_BSDF_ONLY, STRATEGY_LIGHT_ONLY };
// How rough diffuse lobes make up for the light that bounces many times: see closure/oren_nayar.h.
enum { ROUGH_DIFFUSE_DARKENED, ROUGH_DIFFUSE_EON, ROUGH_DIFFUSE_FUJII };

// A path counts each kind of bounce in ten bits.
#define MAX_BOUNCE_LIMIT 1022

#define MAX_NESTED_VOLUMES 8
// Volume boundaries and ways under a surface, along one path or shadow ray.
#define MAX_CROSSINGS 1023
// Of one random walk under a surface.
#define MAX_WALK_STEPS 256

typedef struct {
  uint seed;
  uint strategy;
  uint min_bounces;
  uint max_bounces;
  uint max_diffuse_bounces;
  uint max_glossy_bounces;
  uint max_transmission_bounces;
  uint min_transparent_bounces;
  uint max_transparent_bounces;
  // Limits on the sum of a contribution's channels.
  float clamp_direct;
  float clamp_indirect;
  uint transparent_background;
  // The background also shows through refraction by lobes no wider than this. Negative: never.
  float transparent_glass_alpha;
  uint max_volume_bounces;
  float filter_glossy; // The density under which a bounce blurs the lobes after it.
  uint reflective_caustics;
  uint refractive_caustics;
  uint world_hidden_from; // RAY_* bits.
  uint world_volume;      // Into volumes, or NO_INDEX.
  uint volumes_at_camera[MAX_NESTED_VOLUMES];
  uint rough_diffuse;
  uint cubic_bump_correction;
  float beam_widening; // The angle of the beam after a diffuse bounce; at most one.
  // Fast GI: see integrator/ambient.h.
  uint ambient_bounces; // Zero: no bounce is replaced.
  float ambient_factor;
  float ambient_added;
  float ambient_distance;
  uint world_light_group; // As in KernelLinks.
  float mist_falloff;     // An exponent.
  float pass_alpha_threshold;
  uint has_links; // Whether object_links has any records.
  uint world_caustic_roles;
  uint unused[2];
} KernelIntegrator;

typedef struct {
  KernelCamera camera;
  KernelBake bake;
  KernelLights lights;
  KernelFilm film;
  KernelIntegrator integrator;
  Features features;
} KernelConstants;
ASSERT_SIZE(KernelConstants, sizeof(KernelCamera) + sizeof(KernelBake) + sizeof(KernelLights) +
                                 sizeof(KernelFilm) + 172);

// A range of samples for the active pixels of some rows. Pixels are numbered row by row from the
// top left of the image.
typedef struct {
  uint first_pixel;  // Of the rows.
  uint pixel_count;  // Of the rows.
  uint active_count; // The length of the list of active pixels.
  uint first_sample;
  uint sample_count;
} KernelBatch;
ASSERT_SIZE(KernelBatch, 20);

KERNEL_END
