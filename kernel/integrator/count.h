// Keeping track of a path's bounces, and ending it by its limits or by Russian roulette (Arvo and
// Kirk 1990, "Particle Transport and Image Synthesis").
#pragma once

#include "kernel/closure/lobe.h"
#include "kernel/integrator/path.h"

KERNEL_BEGIN

KERNEL_FN uint ray_kind_after(uint event, bool singular, uint earlier_kind) {
  uint kind = earlier_kind & (RAY_AFTER_DIFFUSE | RAY_BARE | RAY_DISPERSED | RAY_PORTALS);
  if (event == SCATTER_VOLUME) {
    return kind | RAY_VOLUME_SCATTER;
  }
  kind |= event >= SCATTER_TRANSMISSION ? RAY_TRANSMISSION : RAY_REFLECTION;
  if (event == SCATTER_DIFFUSE || event == SCATTER_TRANSLUCENT) {
    return kind | RAY_DIFFUSE | RAY_AFTER_DIFFUSE;
  }
  return kind | RAY_GLOSSY | (singular ? RAY_SINGULAR : 0);
}

// Fast GI: past a number of bounces, a ray that gets some way unhindered sees the world. As in
// Cycles, transmissions and the first glossy bounce do not count.
KERNEL_FN void shorten_ambient_ray(const SceneView *scene, Path *path) {
  CONSTANT const KernelIntegrator *settings = &scene->constants->integrator;
  const uint counted =
      path->bounces.all - path->bounces.transmission - min(path->bounces.glossy, 1U);
  if (settings->ambient_bounces == 0 || counted < settings->ambient_bounces) {
    return;
  }
  float distance = 0.0f;
  if (HAS_FEATURE(scene, LINKS) && has_links(scene) && path->ray.object != NO_INDEX) {
    distance = links_of(scene, path->ray.object)->ambient_distance;
  }
  path->ray.t_max = distance > 0.0f ? distance : settings->ambient_distance;
  path->flags |= PATH_EMISSION_ONLY | PATH_IS_AMBIENT;
}

// Sends the path along `ray`, and marks it if it has gone over a limit.
KERNEL_FN void count_bounce(const SceneView *scene, Path *path, const BsdfSample *sample, Ray ray) {
  CONSTANT const KernelIntegrator *limits = &scene->constants->integrator;
  const uint event = sample->kind;
  bool keeps_background = false;
  if (HAS_FEATURE(scene, PATH_STATE)) {
    ray.kind = ray_kind_after(event, sample->singular, path->ray.kind);
    path->min_pdf = sample->singular ? path->min_pdf : fmin(path->min_pdf, sample->pdf);
    keeps_background =
        event == SCATTER_TRANSMISSION && sample->alpha <= limits->transparent_glass_alpha;
  }
  if (HAS_FEATURE(scene, CAUSTICS) && has_caustic_role(scene, path->ray.object, CAUSTIC_RECEIVER)) {
    path->flags |= PATH_AFTER_RECEIVER;
  }
  ray.time = path->ray.time;
  path->ray = ray;
  path->bsdf_pdf = sample->singular ? 0.0f : sample->pdf;
  path->flags &= ~(uint)(keeps_background ? 0 : PATH_SEES_BACKGROUND | PATH_UNDER_SURFACE);

  BounceCounts *counts = &path->bounces;
  counts->all++;
  counts->diffuse += event == SCATTER_DIFFUSE ? 1 : 0;
  counts->glossy += event == SCATTER_GLOSSY ? 1 : 0;
  counts->transmission += event >= SCATTER_TRANSMISSION ? 1 : 0;
  path->volume_bounces += event == SCATTER_VOLUME ? 1 : 0;
  if (counts->all > limits->max_bounces || counts->diffuse > limits->max_diffuse_bounces ||
      counts->glossy > limits->max_glossy_bounces ||
      counts->transmission > limits->max_transmission_bounces ||
      (event == SCATTER_VOLUME && path->volume_bounces > limits->max_volume_bounces)) {
    path->flags |= PATH_EMISSION_ONLY;
  }
  if (HAS_FEATURE(scene, AMBIENT)) {
    shorten_ambient_ray(scene, path);
  }
}

// Plays Russian roulette if the path is long enough. Returns whether it goes on.
KERNEL_FN bool path_survives(const SceneView *scene, Path *path, bool is_long) {
  if (is_long) {
    // The square root ends paths later than throughput alone would, as suits a display's gamma. The
    // factor gives the least noise in a given time: see docs/performance.md.
    const float survival = fmin(sqrt(2.5f * max_component(fabs(path->throughput))), 1.0f);
    if (path_random(scene, path, RANDOM_ROULETTE).z >= survival) {
      return false;
    }
    path->throughput /= survival;
  }
  return !is_zero(path->throughput) &&
         all_finite(path->ray.origin + path->ray.direction + path->throughput);
}

KERNEL_FN bool has_bounced_enough(const SceneView *scene, const Path *path) {
  return path->bounces.all > scene->constants->integrator.min_bounces + 1;
}

KERNEL_END
