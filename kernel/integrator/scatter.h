// Step: leave a surface, once towards a light (next-event estimation) and once by sampling the
// BSDF.
#pragma once

#include "kernel/closure/appearance.h"
#include "kernel/closure/bsdf.h"
#include "kernel/integrator/bake.h"
#include "kernel/integrator/beam.h"
#include "kernel/integrator/caustics.h"
#include "kernel/integrator/connect.h"
#include "kernel/integrator/subsurface.h"

KERNEL_BEGIN

KERNEL_FN Receiver receiver_at(const SceneView *scene, const ShadingPoint *point,
                               const Closures *closures) {
  const Receiver receiver = {point->position,
                             closures_transmit(scene, closures) ? splat3(0.0f) : point->normal,
                             point->time};
  return receiver;
}

// As in Cycles, all of its light is in the glossy passes, also what goes through.
KERNEL_FN bool has_principled_hair(const SceneView *scene, const Closures *closures) {
  return HAS_FEATURE(scene, HAIR) && closures->hair_count > 0 &&
         closures->hair[0].kind >= HAIR_CHIANG;
}

// For the first scattering of a path, where `value` is that of the whole BSDF.
KERNEL_FN LightShares shares_towards(const SceneView *scene, const ShadingPoint *point,
                                     const Closures *closures, float3 outgoing, uint hidden_from,
                                     float3 value) {
  LightShares shares = {splat3(1.0f), dot(point->normal, outgoing) < 0.0f ? PASS_TRANSMISSION_DIRECT
                                                                          : PASS_GLOSSY_DIRECT};
  if (has_principled_hair(scene, closures)) {
    shares.pass = PASS_GLOSSY_DIRECT;
  }
  if (closures->microfacet_count + closures->hair_count > 0) {
    shares.diffuse = saturate3(safe_divide3(
        diffuse_lobes_evaluate(scene, point, closures, outgoing, hidden_from).value, value));
  }
  return shares;
}

// For any event but going straight through.
KERNEL_FN void note_scattering(const SceneView *scene, Path *path, const ShadingPoint *point,
                               const Closures *closures, const BsdfSample *sample) {
  if (path->shares.pass != PASS_EMISSION) {
    return;
  }
  if (sample->kind == SCATTER_SUBSURFACE) {
    path->shares = all_light_to(PASS_DIFFUSE_DIRECT);
    return;
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES) && !sample->singular) {
    path->shares =
        shares_towards(scene, point, closures, sample->direction, 0, sample->weight * sample->pdf);
  }
  path->shares.pass = sample->kind >= SCATTER_TRANSMISSION && !has_principled_hair(scene, closures)
                          ? PASS_TRANSMISSION_DIRECT
                          : PASS_GLOSSY_DIRECT;
}

// Returns whether there is a shadow ray to trace. Its light still needs shade_light().
SHARED_CALL bool connect_to_light(const SceneView *scene, Path *path, const ShadingPoint *point,
                                  const Closures *closures, LightSample *light,
                                  ShadowPath *shadow) {
  if (!samples_lights(scene) || !closures_are_rough(closures)) {
    return false;
  }
  if (HAS_FEATURE(scene, BAKE) && path->bounces.all == 0 && bake_drops_direct_light(scene)) {
    return false;
  }
  const Receiver receiver = receiver_at(scene, point, closures);
  light_sample(scene, receiver, path->bounces.all, path_random(scene, path, RANDOM_LIGHT), light);
  // A lobe's own normal may face a light that is behind an opaque smooth surface. Its shadow ray
  // would be lifted on the far side, from where it may get round the surface.
  if (!(light->pdf > 0.0f) || is_unlit_by(scene, point->object, light->point.object) ||
      ((point->flags & POINT_SMOOTH) != 0 && dot(receiver.normal, light->direction) < 0.0f &&
       FETCH(scene, objects, point->object).terminator_cosine > 0.0f)) {
    return false;
  }
  bool is_refracted = false;
  if (HAS_FEATURE(scene, CAUSTICS) && has_caustic_role(scene, light->point.object, CAUSTIC_LIGHT)) {
    const bool is_behind = dot(light->direction, point->normal) < 0.0f;
    if (is_behind && has_caustic_role(scene, point->object, CAUSTIC_CASTER)) {
      return false;
    }
    is_refracted = !is_behind && has_caustic_role(scene, point->object, CAUSTIC_RECEIVER) &&
                   refract_light_sample(scene, path, point, light, &shadow->ray);
  }
  // Light samples alone are for checking bounces against, so they do not take over Cycles' excess.
  const bool lenient =
      light->is_sampled_by_cycles && scene->constants->integrator.strategy == STRATEGY_MIS;
  const BsdfValue response =
      bsdf_evaluate(scene, point, closures, light->direction, light->hidden_from, lenient);
  shadow->light = sampled_light(scene, light, path->throughput, response);
  if (is_zero(shadow->light)) {
    return false;
  }
  if (!is_refracted) {
    shadow->ray = spawn_shadow_ray(scene, point, light->direction);
  }
  const bool has_shadow = finish_shadow(path, light, shadow);
  shadow->indirect = shadow->indirect || is_refracted;
  if (HAS_FEATURE(scene, LIGHT_PASSES) && path->shares.pass == PASS_EMISSION) {
    shadow->shares = shares_towards(scene, point, closures, light->direction, light->hidden_from,
                                    response.value);
  }
  if (HAS_FEATURE(scene, VOLUMES)) {
    shadow->seed = path_seed(scene, path, SEED_SHADOW);
    if (dot(point->geometric_normal, light->direction) < 0.0f &&
        dot(point->normal, light->direction) < 0.0f) {
      cross_boundary(scene, point, &shadow->volumes);
    }
  }
  return has_shadow;
}

// Samples the BSDF, and weighs the path by it.
KERNEL_FN BsdfSample sample_bounce(const SceneView *scene, Path *path, const ShadingPoint *point,
                                   const Closures *closures) {
  const BsdfSample sample =
      bsdf_sample(scene, point, closures, path_random(scene, path, RANDOM_BSDF));
  path->throughput *= sample.weight;
  if (HAS_FEATURE(scene, PASSES) && sample.kind != SCATTER_NONE &&
      sample.kind != SCATTER_TRANSPARENT && sample.kind != SCATTER_PORTAL) {
    note_scattering(scene, path, point, closures, &sample);
  }
  return sample;
}

// Light samples do not go through a portal, so they cannot find what the new ray does.
KERNEL_FN void go_through_portal(const SceneView *scene, Path *path, const Hit *hit,
                                 const ShadingPoint *point, const DiffuseLobe *portal) {
  Ray *ray = &path->ray;
  const bool stays = length_squared(portal->tint - point->position) <= 1e-9f;
  advance_beam(scene, path, hit->t);
  ray->origin = stays ? offset_position(point, portal->normal) : portal->tint;
  ray->direction = portal->normal;
  ray->t_min = 0.0f;
  ray->source.id = stays ? hit->primitive.id : NO_INDEX;
  ray->source.instance = stays ? hit->primitive.instance : NO_INDEX;
  ray->kind += (ray->kind & RAY_PORTALS) != RAY_PORTALS ? RAY_ONE_PORTAL : 0;
  path->bsdf_pdf = 0.0f;
}

// Gives the path its next ray, for any sample that does not go under the surface. Returns whether
// the path goes on.
KERNEL_FN bool follow_bounce(const SceneView *scene, Path *path, const Hit *hit,
                             const ShadingPoint *point, const Closures *closures,
                             const BsdfSample *sample) {
  CONSTANT const KernelIntegrator *limits = &scene->constants->integrator;
  if (sample->kind == SCATTER_NONE) {
    return false;
  }
  if (HAS_FEATURE(scene, VOLUMES) && sample->kind >= SCATTER_TRANSMISSION) {
    cross_boundary(scene, point, &path->volumes);
    if (shader_has(scene, point, SHADER_ONLY_VOLUME)) {
      ray_pass_through(&path->ray, hit);
      return ++path->crossings < MAX_CROSSINGS;
    }
  }

  bool is_long = false;
  // A back face that is culled is transparent in any program.
  if (sample->kind >= SCATTER_TRANSPARENT) {
    ray_pass_through(&path->ray, hit);
    if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && sample->kind == SCATTER_PORTAL) {
      go_through_portal(scene, path, hit, point, &closures->diffuse[LOBE_INDEX(sample->lobe)]);
    }
    path->flags |=
        ++path->bounces.transparent >= limits->max_transparent_bounces ? PATH_LAST_SURFACE : 0;
    is_long = path->bounces.transparent > limits->min_transparent_bounces + 1;
  } else {
    path->receiver_normal = receiver_at(scene, point, closures).normal;
    advance_beam(scene, path, hit->t);
    widen_beam(scene, path, sample);
    Ray ray = spawn_ray(point, normalize(sample->direction));
    ray.object = HAS_FEATURE(scene, LINKS) ? point->object : NO_INDEX;
    count_bounce(scene, path, sample, ray);
    is_long = has_bounced_enough(scene, path);
  }
  return path_survives(scene, path, is_long);
}

// Gives the path its next ray. Returns whether it goes on.
KERNEL_FN bool bounce(const SceneView *scene, Path *path, const Hit *hit, const ShadingPoint *point,
                      const Closures *closures) {
  const BsdfSample sample = sample_bounce(scene, path, point, closures);
  if (HAS_FEATURE(scene, SUBSURFACE) && sample.kind == SCATTER_SUBSURFACE) {
    return go_under_surface(scene, path, hit, point,
                            &closures->subsurface[LOBE_INDEX(sample.lobe)]);
  }
  return follow_bounce(scene, path, hit, point, closures, &sample);
}

KERNEL_END
