// What a path carries from one bounce to the next.
#pragma once

#include "kernel/film/light_passes.h"
#include "kernel/light/sample.h"
#include "kernel/sampling/joint.h"
#include "kernel/subsurface/walk.h"
#include "kernel/volume/stack.h"

#ifndef __OPENCL_C_VERSION__
#include <kernel/host/joint_group.h>
#endif

KERNEL_BEGIN

enum {
  // Over a bounce limit: it still collects emission, also behind transparent surfaces.
  PATH_EMISSION_ONLY = 1 << 0,
  // Over the transparency limit: it collects the emission of the next surface, and ends.
  PATH_LAST_SURFACE = 1 << 1,
  // Where it meets the world or a holdout, the picture may be transparent.
  PATH_SEES_BACKGROUND = 1 << 2,
  PATH_UNDER_SURFACE = 1 << 3,
  PATH_HAS_FIRST_SURFACE = 1 << 4, // The passes that show only one have been told of it.
  PATH_STARTS_OVER = 1 << 5,       // In the split kernel, between its end and start_over().
  PATH_IS_AMBIENT = 1 << 6,        // Fast GI has cut its ray short.
  // These two only with FEATURE_RARE_PASSES.
  PATH_CROSSED_VOLUME = 1 << 7, // Its camera ray went into a volume, and did not scatter there.
  PATH_LEAVES_HOLE = 1 << 8,    // No more surfaces give their depth, position and indices.
  // These two only with FEATURE_CAUSTICS.
  PATH_AFTER_RECEIVER = 1 << 9, // It left one before the surface that its ray starts on.
  PATH_STAYS_SHARP =
      1 << 10, // Its latest shadow ray from a receiver met casters: see blur_sharp_lobes().
  PATH_STORES_GUIDES = 1 << 11, // In the split kernel's pool: see must_store_guides().
};

typedef struct {
  Ray ray;
  float3 throughput;
  // With which the ray's direction was sampled; zero if light sampling could not have found it.
  float bsdf_pdf;
  uint pixel;
  uint sample;
  uint flags;
  BounceCounts bounces;
  // The rest matter only with some features: see path_groups().
  float3 receiver_normal; // Where the ray started: see Receiver.
  float beam_growth;      // How much wider the pixel's beam is there than at the camera.
  uint beam_blur;         // See widen_beam().
  float min_pdf;          // Of all its bounces.
  uint volume_bounces;
  uint crossings; // See MAX_CROSSINGS.
  VolumeStack volumes;
  Walk walk;
  LightShares shares;
  float3 guide_throughput; // The share of the denoiser's guides that is left to later surfaces.
  uint mirror_normal;      // Encoded, if the surface that the camera saw is shiny; else NO_INDEX.
#ifndef __OPENCL_C_VERSION__
  // Unless `next_group` is zero, the numbers of the group before it: see path_draw_joint().
  mutable uint next_group;
  mutable float numbers[JOINT_DIMENSIONS];
#endif
} Path;

// Light that reaches the pixel if nothing is in the ray's way.
typedef struct {
  Ray ray;
  float3 light;
  uint pixel;
  bool indirect;
  BounceCounts bounces;
  VolumeStack volumes;
  uint seed;
  LightShares shares;
  uint volume_pass; // See volume_pass_of().
} ShadowPath;

// The sets of random numbers that each vertex of a path draws.
enum { RANDOM_CAMERA, RANDOM_LIGHT, RANDOM_BSDF, RANDOM_ROULETTE, RANDOM_SETS_PER_VERTEX };
// Sets that few paths draw, far beyond those of any vertex.
enum {
  RANDOM_LENS = 1 << 20,
  RANDOM_WAVELENGTH = RANDOM_LENS + 1,
  RANDOM_AMBIENT = RANDOM_LENS + 2,
  RANDOM_FLIGHT = 2 << 20,
  RANDOM_VOLUME_PLACE = 3 << 20,
  RANDOM_VOLUME_LIGHT = 4 << 20,
  RANDOM_ENTRY = 5 << 20,
  RANDOM_SEED = 6 << 20,
  RANDOM_WALK = 7 << 20, // And one more of this unit for each step.
};

KERNEL_FN uint path_vertex(const Path *path) {
  return path->bounces.all + path->bounces.transparent + path->crossings;
}

KERNEL_FN Sampler path_sampler(const SceneView *scene, const Path *path) {
  return sampler_for(path->pixel, path->sample, scene->constants->integrator.seed);
}

// Two vertices share a group of dimensions.
KERNEL_FN ALWAYS_INLINE float3 path_draw_joint(const SceneView *scene, const Path *path, uint pair,
                                               uint third) {
  const uint group = path_vertex(path) / 2;
#ifdef __OPENCL_C_VERSION__
  return sampler_draw_joint(path_sampler(scene, path), group, pair, third);
#else
  if (path->next_group != group + 1) {
    path->next_group = group + 1;
    draw_joint_group(path_sampler(scene, path), group, path->numbers);
  }
  const uint first = 2 * pair;
  return make_float3(path->numbers[first], path->numbers[first + 1], path->numbers[third]);
#endif
}

// What is stratified best together, in four dimensions, is each light sample, and the directions of
// two bounces in a row.
KERNEL_FN ALWAYS_INLINE float3 path_random(const SceneView *scene, const Path *path, uint purpose) {
  const uint odd = path_vertex(path) % 2;
  switch (purpose) {
  case RANDOM_LIGHT:
    return path_draw_joint(scene, path, 4 * odd, 8 * odd + 2);
  case RANDOM_BSDF:
    return path_draw_joint(scene, path, 2 + odd, odd != 0 ? 3 : 15);
  case RANDOM_CAMERA:
    return path_draw_joint(scene, path, 6, 14);
  case RANDOM_ROULETTE: // Only z is its own. It is never played at the camera's vertex.
    return path_draw_joint(scene, path, 0, 12 - odd);
  default:
    return sampler_draw(path_sampler(scene, path),
                        path_vertex(path) * RANDOM_SETS_PER_VERTEX + purpose);
  }
}

// From 0 to 1, and the same all along the path.
KERNEL_FN float path_wavelength(const SceneView *scene, const Path *path) {
  return sampler_draw(path_sampler(scene, path), RANDOM_WAVELENGTH).x;
}

// For next_random(). Each `use` at each vertex gets its own.
KERNEL_FN uint path_seed(const SceneView *scene, const Path *path, uint use) {
  const Sampler sampler = path_sampler(scene, path);
  const uint set = path_vertex(path) * RANDOM_SETS_PER_VERTEX + RANDOM_SEED;
  return hash_uint(hash_uint(hash_uint(sampler.pixel_seed + set * 0x9e3779b9U) + use) ^
                   hash_uint(path->sample));
}

enum {
  SEED_SHADER,
  SEED_SHADOW,
  SEED_VOLUME,
  SEED_VOLUME_SHADOW,
  SEED_PROBE,
  SEED_AMBIENT,
  SEED_LINKED_LAMP,
  SEED_CAUSTICS,
  SEED_LAMPS_IN_VOLUME
};

// Where the path last scattered.
KERNEL_FN Receiver path_receiver(const Path *path) {
  const Receiver receiver = {path->ray.origin, path->receiver_normal, path->ray.time};
  return receiver;
}

KERNEL_FN bool path_is_under_surface(const SceneView *scene, const Path *path) {
  return HAS_FEATURE(scene, SUBSURFACE) && (path->flags & PATH_UNDER_SURFACE) != 0;
}

KERNEL_FN bool path_passed_portal(const SceneView *scene, const Path *path) {
  return HAS_FEATURE(scene, PATH_STATE) && (path->ray.kind & RAY_PORTALS) != 0;
}

// Light links hide nothing from the camera. What shadow caustics may find is left to them.
KERNEL_FN bool path_is_unlit_by(const SceneView *scene, const Path *path, uint emitter) {
  if (HAS_FEATURE(scene, CAUSTICS) && (path->flags & PATH_AFTER_RECEIVER) != 0 &&
      has_caustic_role(scene, path->ray.object, CAUSTIC_CASTER) &&
      has_caustic_role(scene, emitter, CAUSTIC_LIGHT)) {
    return true;
  }
  return path->bounces.all > 0 && is_unlit_by(scene, path->ray.object, emitter);
}

KERNEL_FN bool path_is_in_volume(const SceneView *scene, const Path *path) {
  if (HAS_FEATURE(scene, VOLUMES) && !path_is_under_surface(scene, path)) {
    return is_in_volume(scene, &path->volumes);
  }
  return false;
}

// Makes all but its ray as at the camera. Paths and light samples are passed by pointer, because
// NVIDIA's compiler keeps a returned struct of their size out of registers.
KERNEL_FN void reset_path(uint pixel, uint sample, Path *path) {
  const BounceCounts no_bounces = {0, 0, 0, 0, 0};
  const Walk no_walk = {splat3(0.0f), splat3(0.0f), 0.0f, 0};
  path->throughput = splat3(1.0f);
  path->bsdf_pdf = 0.0f;
  path->pixel = pixel;
  path->sample = sample;
  path->flags = PATH_SEES_BACKGROUND;
  path->bounces = no_bounces;
  path->receiver_normal = splat3(0.0f);
  path->beam_growth = 0.0f;
  path->beam_blur = 0;
  path->min_pdf = FAR_AWAY;
  path->volume_bounces = 0;
  path->crossings = 0;
  path->volumes = no_volumes();
  path->walk = no_walk;
  path->shares = all_light_to(PASS_EMISSION);
  path->guide_throughput = splat3(1.0f);
  path->mirror_normal = NO_INDEX;
#ifndef __OPENCL_C_VERSION__
  path->next_group = 0;
#endif
}

// The one that gets the path's light as well as the picture, or PASS_COMBINED for none.
KERNEL_FN uint volume_pass_of(const Path *path) {
  if ((path->flags & PATH_CROSSED_VOLUME) != 0) {
    return PASS_VOLUME_TRANSMIT;
  }
  return (path->ray.kind & RAY_VOLUME_SCATTER) != 0 ? PASS_VOLUME_SCATTER : PASS_COMBINED;
}

KERNEL_FN void add_to_volume_pass(const SceneView *scene, FilmView film, uint pixel, uint pass,
                                  float3 light) {
  if (HAS_FEATURE(scene, RARE_PASSES) && pass != PASS_COMBINED) {
    film_add_vector(scene, film, pass, pixel, light);
  }
}

// These two give light to the passes, and return what the combined pass gains.
KERNEL_FN float3 share_emission_hit(const SceneView *scene, FilmView film, const Path *path,
                                    float3 light) {
  if (HAS_FEATURE(scene, PASSES)) {
    film_add_vector(scene, film, PASS_GUIDE_ALBEDO, path->pixel, path->guide_throughput * light);
  }
  light = share_light(scene, film, path->pixel, &path->shares, light, path->bounces.all > 1);
  add_to_volume_pass(scene, film, path->pixel, volume_pass_of(path), light);
  return light;
}

KERNEL_FN float3 share_sampled_light(const SceneView *scene, FilmView film,
                                     const ShadowPath *shadow, float3 light) {
  if (HAS_FEATURE(scene, AMBIENT) && shadow->shares.pass == PASS_AMBIENT_OCCLUSION) {
    film_add_vector(scene, film, PASS_AMBIENT_OCCLUSION, shadow->pixel,
                    shadow->indirect ? splat3(0.0f) : light);
    return light * shadow->shares.diffuse;
  }
  add_to_light_group(scene, film, shadow->pixel, &shadow->shares, shadow->ray.object, light);
  light = share_light(scene, film, shadow->pixel, &shadow->shares, light, shadow->indirect);
  add_to_volume_pass(scene, film, shadow->pixel, shadow->volume_pass, light);
  return light;
}

KERNEL_END
