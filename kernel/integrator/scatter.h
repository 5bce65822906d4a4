// Stage: leave a surface, once towards a light and once as the BSDF says.
#pragma once

#include "kernel/closure/closures.h"
#include "kernel/integrator/path.h"
#include "kernel/light/sample.h"
#include "kernel/svm/values.h"

KERNEL_BEGIN

KERNEL_FN Ray ray_to_light(const SceneView *scene, const ShadingPoint *point,
                           const LightSample *light) {
  Ray ray = spawn_shadow_ray(scene, point, light->direction);
  if (!light->distant) {
    const float3 line = light->end - ray.origin;
    ray.direction = unit_or(line, light->direction);
    ray.t_max = norm(line) * (1.0f - 64.0f * ROUNDING_ERROR);
  }
  if (!light->casts_shadow) {
    ray.t_max = 0.0f;
  }
  return ray;
}

KERNEL_FN Receiver receiver_at(const ShadingPoint *point, const Closures *closures) {
  bool transmits = false;
  FOR_EACH_LOBE (i, closures->microfacet_count) {
    transmits = transmits || !is_zero(closures->microfacet[LOBE_INDEX(i)].transmittance);
  }
  const Receiver receiver = {point->position, transmits ? splat3(0.0f) : point->normal};
  return receiver;
}

// Returns whether there is a shadow ray to trace.
KERNEL_FN bool connect_to_light(const SceneView *scene, const Path *path, const ShadingPoint *point,
                                const Closures *closures, ShadowPath *shadow) {
  const uint strategy = scene->constants->integrator.strategy;
  if (scene->constants->lights.count == 0 || strategy == STRATEGY_BSDF_ONLY ||
      !closures_are_rough(closures)) {
    return false;
  }
  const LightSample light = light_sample(scene, receiver_at(point, closures), path->bounces,
                                         path_random(scene, path, RANDOM_LIGHT));
  if (!(light.pdf > 0.0f)) {
    return false;
  }
  const BsdfValue bsdf = bsdf_evaluate(closures, point->incoming, light.direction);
  const float weight =
      light.visible && strategy == STRATEGY_MIS ? mis_weight(light.pdf, bsdf.pdf) : 1.0f;
  shadow->light = path->throughput * bsdf.value * light.radiance * (weight / light.pdf);
  if (is_zero(shadow->light)) {
    return false;
  }
  shadow->ray = ray_to_light(scene, point, &light);
  if ((HAS_FEATURE(scene, WORLD_LIGHT) || HAS_FEATURE(scene, SHADED_LIGHTS)) &&
      light.needs_shader) {
    shadow->light *= shader_emission(scene, &light.point);
  }
  shadow->pixel = path->pixel;
  shadow->transparent_bounces = path->transparent_bounces;
  shadow->indirect = path->bounces > 0;
  // A ray that is not finite would visit every node of the BVH.
  return !is_zero(shadow->light) && all_finite(shadow->ray.origin + shadow->ray.direction);
}

// Counts the bounce, and marks a path that has gone over a limit. Returns whether the path is long
// enough for Russian roulette.
KERNEL_FN bool count_bounce(const SceneView *scene, Path *path, uint kind) {
  CONSTANT const KernelIntegrator *limits = &scene->constants->integrator;
  if (kind == SCATTER_TRANSPARENT) {
    path->transparent_bounces++;
    if (path->transparent_bounces >= limits->max_transparent_bounces) {
      path->flags |= PATH_LAST_SURFACE;
    }
    return path->transparent_bounces > limits->min_transparent_bounces + 1;
  }
  path->bounces++;
  path->diffuse_bounces += kind == SCATTER_DIFFUSE ? 1 : 0;
  path->glossy_bounces += kind == SCATTER_GLOSSY ? 1 : 0;
  path->transmission_bounces += kind == SCATTER_TRANSMISSION ? 1 : 0;
  if (path->bounces > limits->max_bounces || path->diffuse_bounces > limits->max_diffuse_bounces ||
      path->glossy_bounces > limits->max_glossy_bounces ||
      path->transmission_bounces > limits->max_transmission_bounces) {
    path->flags |= PATH_EMISSION_ONLY;
  }
  return path->bounces > limits->min_bounces + 1;
}

// Gives the path its next ray. Returns whether it goes on.
KERNEL_FN bool bounce(const SceneView *scene, Path *path, const Hit *hit, const ShadingPoint *point,
                      const Closures *closures) {
  const BsdfSample sample = bsdf_sample(closures, point->geometric_normal, point->incoming,
                                        path_random(scene, path, RANDOM_BSDF));
  if (sample.kind == SCATTER_NONE) {
    return false;
  }
  path->throughput *= sample.weight;
  if (HAS_FEATURE(scene, TRANSPARENCY) && sample.kind == SCATTER_TRANSPARENT) {
    ray_pass_through(&path->ray, hit);
  } else {
    path->ray = spawn_ray(point, unit(sample.direction));
    path->receiver_normal = receiver_at(point, closures).normal;
    path->travelled += hit->t;
    path->bsdf_pdf = sample.singular ? 0.0f : sample.pdf;
  }

  if (count_bounce(scene, path, sample.kind)) {
    // The square root ends paths later than throughput alone would, as suits a display's gamma.
    const float survival = fmin(safe_sqrt(largest(path->throughput)), 1.0f);
    if (path_random(scene, path, RANDOM_ROULETTE).x >= survival) {
      return false;
    }
    path->throughput /= survival;
  }
  return largest(path->throughput) > 0.0f &&
         all_finite(path->ray.origin + path->ray.direction + path->throughput);
}

KERNEL_END
