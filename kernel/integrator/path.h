// What a path carries from one bounce to the next.
#pragma once

#include "kernel/bvh/ray.h"
#include "kernel/layout/scene_view.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

enum {
  // Over a bounce limit: it still collects emission, also behind transparent surfaces.
  PATH_EMISSION_ONLY = 1 << 0,
  // Over the transparency limit: it collects the emission of the next surface, and ends.
  PATH_LAST_SURFACE = 1 << 1,
};

typedef struct {
  Ray ray;
  float3 throughput;
  // With which the ray's direction was sampled; zero if light sampling could not have found it.
  float bsdf_pdf;
  float3 receiver_normal; // Where the ray started: see Receiver.
  float travelled;        // From the camera to there.
  uint pixel;
  uint sample;
  uint flags;
  uint bounces; // Not counting transparent ones: zero on a camera ray.
  uint diffuse_bounces;
  uint glossy_bounces;
  uint transmission_bounces;
  uint transparent_bounces;
} Path;

// Light that reaches the pixel if nothing is in the ray's way.
typedef struct {
  Ray ray;
  float3 light;
  uint pixel;
  uint transparent_bounces;
  bool indirect;
} ShadowPath;

// The sets of random numbers that each vertex of a path draws.
enum { RANDOM_CAMERA, RANDOM_LIGHT, RANDOM_BSDF, RANDOM_ROULETTE, RANDOM_SETS_PER_VERTEX };
// Sets that few paths draw, far beyond those of any vertex.
enum { RANDOM_LENS = 1 << 20 };

KERNEL_FN float3 path_random(const SceneView *scene, const Path *path, uint purpose) {
  const Sampler sampler = sampler_for(path->pixel, path->sample, scene->constants->integrator.seed);
  const uint vertex = path->bounces + path->transparent_bounces;
  return sampler_draw(sampler, vertex * RANDOM_SETS_PER_VERTEX + purpose);
}

KERNEL_END
