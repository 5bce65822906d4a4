// Next-event estimation: what light samples from surfaces and from volumes have in common. They are
// weighed against bounces by multiple importance sampling (MIS): Veach and Guibas 1995, "Optimally
// Combining Sampling Techniques for Monte Carlo Rendering".
#pragma once

#include "kernel/closure/lobe.h"
#include "kernel/integrator/path.h"
#include "kernel/svm/values.h"

KERNEL_BEGIN

KERNEL_FN bool samples_lights(const SceneView *scene) {
  return scene->constants->lights.count != 0 &&
         scene->constants->integrator.strategy != STRATEGY_BSDF_ONLY;
}

// What a light sample gives the pixel, but for the light's shader and what is in the way.
KERNEL_FN float3 sampled_light(const SceneView *scene, const LightSample *light, float3 throughput,
                               BsdfValue response) {
  const bool shared = light->visible && scene->constants->integrator.strategy == STRATEGY_MIS;
  const float weight = shared ? mis_weight(light->pdf * light->mis_scale, response.pdf) : 1.0f;
  return throughput * response.value * light->radiance * (weight / light->pdf);
}

// Gives a shadow, whose ray has its start, what it takes over from the path.
KERNEL_FN void branch_shadow(const Path *path, uint emitter, ShadowPath *shadow) {
  shadow->ray.kind = RAY_SHADOW | (path->ray.kind & RAY_BARE);
  shadow->ray.time = path->ray.time;
  shadow->ray.object = emitter;
  shadow->pixel = path->pixel;
  shadow->indirect = path->bounces.all > 0;
  shadow->bounces = path->bounces;
  shadow->volumes = path->volumes;
  shadow->seed = 0;
  shadow->shares = path->shares;
  shadow->volume_pass = volume_pass_of(path);
}

// For a shadow whose light is set, and whose ray has its start. Returns whether to trace it.
KERNEL_FN bool finish_shadow(const Path *path, LightSample *light, ShadowPath *shadow) {
  Ray *ray = &shadow->ray;
  branch_shadow(path, light->point.object, shadow);
  if (!light->distant) {
    const float3 line = light->end - ray->origin;
    ray->direction = normalize_or(line, light->direction);
    ray->t_max = length(line) * (1.0f - SHADOW_SLACK);
  }
  light->point.ray_length = ray->t_max;
  if (!light->casts_shadow) {
    ray->t_max = 0.0f;
  }
  // A ray that is not finite would visit every node of the BVH.
  return all_finite(ray->origin + ray->direction) &&
         (light->hidden_from & ray->kind & RAY_BARE) == 0;
}

// Runs the light's shader, if it has one. Returns whether any light is left.
KERNEL_FN bool shade_light(const SceneView *scene, LightSample *light, ShadowPath *shadow) {
  if ((HAS_FEATURE(scene, WORLD_LIGHT) || HAS_FEATURE(scene, SHADED_LIGHTS)) &&
      light->needs_shader) {
    light->point.bounces = shadow->bounces;
    shadow->light *= shader_emission(scene, &light->point);
  }
  return !is_zero(shadow->light);
}

KERNEL_END
