// What is the same for every ray of a render, and of a batch.
#pragma once

#include "kernel/math/transform.h"

KERNEL_BEGIN

typedef struct {
  Transform to_world;
  Transform to_camera;
  uint width;
  uint height;
  float pixel_size; // On the plane one unit in front of the camera.
  float filter_width;
  float near_clip;
  float far_clip;
  uint unused[2];
} KernelCamera;

enum { STRATEGY_MIS, STRATEGY_BSDF_ONLY, STRATEGY_LIGHT_ONLY };

// A path counts each kind of bounce in ten bits.
#define MAX_BOUNCE_LIMIT 1022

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
} KernelIntegrator;

// The distribution of lights starts the `distributions` array: lamps, then mesh lights.
typedef struct {
  uint count;
  uint lamp_count;
  uint sun_count;
  uint lamp_node_count;
  uint world_shader;
  float world_probability; // Zero if the world is not sampled.
  // The world's map is a distribution over rows, then one over the columns of each row.
  uint world_map;
  uint world_map_width;
  uint world_map_height;
  uint unused[2];
} KernelLights;

typedef struct {
  KernelCamera camera;
  KernelIntegrator integrator;
  KernelLights lights;
  uint features;
} KernelConstants;
ASSERT_SIZE(KernelConstants, 224);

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
