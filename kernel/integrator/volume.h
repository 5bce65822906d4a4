// Step: a ray that has been traced runs through a volume segment. Gather what shines in it or
// through it, light one point of it, and let the path either scatter or reach the ray's end. The
// point is picked by MIS of distance and equiangular sampling: Kulla and Fajardo 2012, "Importance
// Sampling Techniques for Path Tracing in Participating Media".
#pragma once

#include "kernel/integrator/beam.h"
#include "kernel/integrator/connect.h"
#include "kernel/integrator/count.h"
#include "kernel/integrator/emission_hit.h"
#include "kernel/integrator/record.h"
#include "kernel/light/beam.h"
#include "kernel/volume/tracking.h"

KERNEL_BEGIN

KERNEL_FN float3 lamps_through_volume(const SceneView *scene, const Path *path,
                                      const VolumeSegment *segment, float t_max, uint *seed) {
  float3 sum = splat3(0.0f);
  uint cursor = 0;
  for (uint index; may_see_lamps(scene, path) &&
                   (index = next_lamp(scene, &path->ray, t_max, &cursor)) != NO_INDEX;) {
    const LampHit found = hit_lamp(scene, path, index, t_max);
    if (!is_zero(found.radiance)) {
      const float depth = fmin(found.distance - path->ray.t_min, segment->length);
      sum += emission_hit(scene, path,
                          found.radiance * segment_transmittance(scene, segment, depth, seed),
                          found.pdf);
    }
  }
  return sum;
}

KERNEL_CALL LightSample light_for_volume(const SceneView *scene, const VolumeSegment *segment,
                                         float distance, float3 random) {
  const Receiver receiver = {segment->origin + segment->direction * distance, splat3(0.0f),
                             segment->time};
  LightSample sample;
  light_sample(scene, receiver, segment->bounces.all, random, &sample);
  return sample;
}

typedef struct {
  float distance;
  float3 weight; // Transmittance over density; zero if there is no place.
  bool has_own_medium;
} LitPlace;

// Half of the places crowd around the light, within its beam if it has one, and the others follow
// the medium. In a heterogeneous one that means the flight's own end. Its density is not known, but
// any guess is fair in a MIS weight, and sigma_s leaves to the flight what is small and dense.
// A place that has its own medium leaves it in `there`.
KERNEL_FN LitPlace place_to_light(const SceneView *scene, const Path *path,
                                  const VolumeSegment *segment, const Flight *flight,
                                  const Medium *medium, Medium *there, uint *seed) {
  const bool homogeneous = segment->is_homogeneous;
  const float length = segment->length;
  const float3 rates = homogeneous ? medium->sigma_t : splat3(segment->mean_extinction);
  const float3 importance = fabs(path->throughput) * medium->sigma_s;
  const float3 shares = importance * decay_integrals(rates, length);
  const float3 random = path_random(scene, path, RANDOM_VOLUME_PLACE);

  // The same numbers will pick the light at the place itself, and so most likely the same light.
  const LightSample aim =
      light_for_volume(scene, segment, sample_decay(average(rates), length, 0.5f),
                       path_random(scene, path, RANDOM_VOLUME_LIGHT));
  Interval lit = {0.0f, aim.pdf > 0.0f && !aim.distant ? length : 0.0f};
  float3 target = aim.end;
  if (HAS_FEATURE(scene, LAMPS) && aim.lamp != NO_INDEX) {
    GLOBAL const KernelLamp *lamp = ADDRESS(scene, lamps, aim.lamp);
    if (lamp_has_beam(lamp)) {
      const Interval whole = {0.0f, length};
      lit = clip_to_beam(scene, lamp, whole, segment->origin, segment->direction);
      target = aim.pdf > 0.0f ? target : unpack3(lamp->position);
    }
  }
  const Equiangular view = equiangular_towards(segment->origin + segment->direction * lit.start,
                                               segment->direction, lit.end - lit.start, target);
  const float angular_chance = lit.start < lit.end && view.sweep > 1e-3f ? 0.5f : 0.0f;
  const bool angular = random.y < angular_chance;

  LitPlace place = {flight->distance, splat3(0.0f), angular && !homogeneous};
  if (angular) {
    place.distance = lit.start + equiangular_sample(view, lit.end - lit.start, random.x);
  } else if (homogeneous) {
    place.distance = sample_decay(pick_channel(rates, shares, random.z), length, random.x);
  } else if (!flight->scatters) {
    return place;
  }
  if (place.has_own_medium) {
    medium_at(scene, segment, place.distance, there);
    if (there->lobe_count == 0) {
      return place;
    }
  }
  const float3 decay = exp(-rates * place.distance);
  const float medium_pdf = homogeneous ? safe_divide(dot(importance, decay), 3.0f * average(shares))
                                       : average(angular ? there->sigma_s : medium->sigma_s);
  const bool is_lit = angular || (place.distance >= lit.start && place.distance <= lit.end);
  const float angular_pdf =
      angular_chance > 0.0f && is_lit ? equiangular_pdf(view, place.distance - lit.start) : 0.0f;
  const float pdf = interpolate(medium_pdf, angular_pdf, angular_chance);
  if (homogeneous || angular) {
    place.weight =
        (homogeneous ? decay : segment_transmittance(scene, segment, place.distance, seed)) *
        safe_divide(1.0f, pdf);
  } else {
    place.weight = flight->weight * (angular_chance > 0.0f ? safe_divide(medium_pdf, pdf) : 1.0f);
  }
  return place;
}

KERNEL_FN LightShares shares_in_volume(const Path *path) {
  LightShares shares = path->shares;
  shares.pass = shares.pass == PASS_EMISSION ? (uint)PASS_VOLUME_DIRECT : shares.pass;
  return shares;
}

// Returns whether there is a shadow ray to trace.
KERNEL_FN bool light_volume(const SceneView *scene, const Path *path, const VolumeSegment *segment,
                            LitPlace place, const Medium *medium, ShadowPath *shadow) {
  LightSample light = light_for_volume(scene, segment, place.distance,
                                       path_random(scene, path, RANDOM_VOLUME_LIGHT));
  if (!(light.pdf > 0.0f) || (light.hidden_from & RAY_VOLUME_SCATTER) != 0) {
    return false;
  }
  shadow->light = sampled_light(
      scene, &light, path->throughput * place.weight,
      medium_evaluate(medium, haversine_between(segment->direction, light.direction)));
  shadow->ray = ray_from(segment->origin + segment->direction * place.distance, light.direction);
  const bool has_shadow = !is_zero(shadow->light) && finish_shadow(path, &light, shadow) &&
                          shade_light(scene, &light, shadow);
  shadow->seed = path_seed(scene, path, SEED_VOLUME_SHADOW);
  shadow->shares = shares_in_volume(path);
  return has_shadow;
}

// Returns whether the path goes on.
KERNEL_FN bool scatter_in_volume(const SceneView *scene, FilmView film, Path *path,
                                 const VolumeSegment *segment, float distance,
                                 const Medium *medium) {
  const float3 random = path_random(scene, path, RANDOM_BSDF);
  const float haversine = medium_sample(medium, random);
  const BsdfValue response = medium_evaluate(medium, haversine);
  BsdfSample sample = no_bsdf_sample();
  sample.kind = SCATTER_VOLUME;
  sample.pdf = response.pdf;
  path->throughput *= response.value * safe_divide(1.0f, response.pdf);
  if (HAS_FEATURE(scene, PASSES)) {
    if (path_seeks_guides(scene, path)) {
      record_guides(scene, film, path, saturate3(path->throughput), -segment->direction);
    }
    path->guide_throughput = splat3(0.0f);
    path->shares = shares_in_volume(path);
  }
  path->receiver_normal = splat3(0.0f);
  advance_beam(scene, path, path->ray.t_min + distance);
  count_bounce(scene, path, &sample,
               ray_from(segment->origin + segment->direction * distance,
                        turned_direction(segment->direction, haversine, random.y)));
  return path_survives(scene, path, has_bounced_enough(scene, path));
}

enum { VOLUME_CROSSED, VOLUME_SCATTERED, VOLUME_ENDED };

typedef struct {
  uint outcome;
  float3 light; // What the combined pass gains.
  bool has_shadow;
} VolumeResult;

KERNEL_FN VolumeResult cross_volumes(const SceneView *scene, FilmView film, Path *path,
                                     const Hit *hit, ShadowPath *shadow) {
  // As in Cycles, a ray that meets nothing before the far clip is taken to have come out through a
  // hole in the mesh, and crosses all of the world's volume.
  const bool missed = path_misses(scene, path, hit);
  const VolumeStack stack = missed ? no_volumes() : path->volumes;
  const float end = missed ? FAR_AWAY : hit->t;
  VolumeSegment segment;
  make_segment(scene, &stack, &path->ray, end, path->bounces, &segment);
  uint seed = path_seed(scene, path, SEED_VOLUME);
  VolumeResult result = {VOLUME_CROSSED, lamps_through_volume(scene, path, &segment, end, &seed),
                         false};

  const bool homogeneous = segment.is_homogeneous;
  const bool may_scatter = (path->flags & (PATH_EMISSION_ONLY | PATH_LAST_SURFACE)) == 0;
  const float3 random = path_random(scene, path, RANDOM_FLIGHT);
  Medium medium;
  Flight flight;
  if (homogeneous) {
    medium_at(scene, &segment, 0.0f, &medium);
    flight = fly_homogeneous(&medium, segment.length, fabs(path->throughput), may_scatter, random);
  } else {
    medium_clear(&medium);
    flight = fly_by_delta_tracking(scene, &segment, fabs(path->throughput), may_scatter, random.x,
                                   &seed, &medium);
  }
  result.light += clamp_light(scene, path->throughput * flight.emission, path->bounces.all > 1);
  result.light = share_emission_hit(scene, film, path, result.light);

  if (may_scatter && samples_lights(scene) && !(homogeneous && medium.lobe_count == 0)) {
    Medium there;
    const LitPlace place = place_to_light(scene, path, &segment, &flight, &medium, &there, &seed);
    result.has_shadow =
        !is_zero(place.weight) &&
        light_volume(scene, path, &segment, place, place.has_own_medium ? &there : &medium, shadow);
  }

  path->throughput *= flight.weight;
  if (flight.scatters) {
    result.outcome = scatter_in_volume(scene, film, path, &segment, flight.distance, &medium)
                         ? VOLUME_SCATTERED
                         : VOLUME_ENDED;
  } else if (!path_survives(scene, path, false)) {
    result.outcome = VOLUME_ENDED;
  }
  return result;
}

KERNEL_END
