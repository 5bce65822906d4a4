// Step: a ray that has been traced runs through a volume segment. Gather what shines in it or
// through it, light one point of it, and let the path either scatter or reach the ray's end.
#pragma once

#include "kernel/integrator/beam.h"
#include "kernel/integrator/count.h"
#include "kernel/integrator/emission_hit.h"
#include "kernel/integrator/record.h"
#include "kernel/integrator/record_volume.h"
#include "kernel/integrator/volume_light.h"

KERNEL_BEGIN

KERNEL_FN float3 lamps_through_volume(const SceneView *scene, FilmView film, const Path *path,
                                      const VolumeSegment *segment, float t_max, uint *seed) {
  float3 sum = splat3(0.0f);
  uint cursor = 0;
  for (uint index; may_see_lamps(scene, path) &&
                   (index = next_lamp(scene, &path->ray, t_max, &cursor)) != NO_INDEX;) {
    const LampHit found = hit_lamp(scene, path, index, t_max);
    if (!is_zero(found.radiance) && !bounce_skips_lamp(scene, path, index)) {
      const float depth = fmin(found.distance - path->ray.t_min, segment->length);
      sum += gather_emission(scene, film, path, FETCH(scene, lamps, index).object,
                             found.radiance * segment_transmittance(scene, segment, depth, seed),
                             found.pdf);
    }
  }
  return sum;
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
  if (HAS_FEATURE(scene, RARE_PASSES) && path->bounces.all == 0) {
    path->flags &= ~(uint)PATH_CROSSED_VOLUME;
  }
  path->receiver_normal = splat3(0.0f);
  advance_beam(scene, path, path->ray.t_min + distance);
  Ray ray = ray_from(segment->origin + segment->direction * distance,
                     turned_direction(segment->direction, haversine, random.y));
  ray.object = linked_object(scene, segment);
  count_bounce(scene, path, &sample, ray);
  return path_survives(scene, path, has_bounced_enough(scene, path));
}

// As in Cycles, a ray that meets nothing before the far clip is taken to have come out through a
// hole in the mesh, and crosses all of the world's volume.
KERNEL_FN void segment_of_path(const SceneView *scene, const Path *path, const Hit *hit,
                               VolumeSegment *segment) {
  const bool missed = path_misses(scene, path, hit);
  const VolumeStack stack = missed ? no_volumes() : path->volumes;
  const float end = fmin(missed ? FAR_AWAY : hit->t, path->ray.t_max);
  make_segment(scene, &stack, &path->ray, end, path->bounces, segment);
}

KERNEL_FN bool path_may_scatter(const Path *path) {
  return (path->flags & (PATH_EMISSION_ONLY | PATH_LAST_SURFACE)) == 0;
}

KERNEL_FN bool path_is_lit_in_volume(const SceneView *scene, const Path *path) {
  return path_may_scatter(path) && samples_lights(scene);
}

KERNEL_FN bool path_is_tossed(const SceneView *scene, const Path *path) {
  return HAS_FEATURE(scene, RARE_PASSES) && path->bounces.all == 0 && path_may_scatter(path) &&
         tosses_coin(scene, path);
}

// `medium` is that of the segment, if it is homogeneous.
KERNEL_FN bool has_leave_to_scatter(const SceneView *scene, const Path *path,
                                    const VolumeSegment *segment, const Medium *medium) {
  if (HAS_FEATURE(scene, RARE_PASSES) && path_is_tossed(scene, path)) {
    const bool is_first = (path->flags & PATH_CROSSED_VOLUME) == 0;
    return (is_first
                ? pixel_dither(scene, path->pixel)
                : path_random(scene, path, RANDOM_FLIGHT).z) < chance_of_leave(segment, medium);
  }
  return path_may_scatter(path);
}

KERNEL_FN void start_tracking(const SceneView *scene, const Path *path, bool may_scatter,
                              float mark, DeltaTracker *tracker) {
  const Flight flight = {false, 0.0f, splat3(1.0f), splat3(0.0f), splat3(1.0f)};
  tracker->flight = flight;
  tracker->walk = start_collisions(path_random(scene, path, RANDOM_FLIGHT).x);
  tracker->importance = fabs(path->throughput);
  tracker->may_scatter = may_scatter;
  tracker->mark = mark;
  tracker->seed = path_seed(scene, path, SEED_VOLUME);
}

// Leaves the segment's medium in `medium`, or if it is heterogeneous, that of the flight's end.
KERNEL_FN Flight fly_through_segment(const SceneView *scene, FilmView film, Path *path,
                                     const VolumeSegment *segment, float mark,
                                     const Flight *tracked, Medium *medium) {
  medium_clear(medium);
  if (is_homogeneous(scene, segment) || (tracked != 0 && tracked->scatters)) {
    medium_at(scene, segment, is_homogeneous(scene, segment) ? 0.0f : tracked->distance, medium);
  }
  const bool may_scatter = has_leave_to_scatter(scene, path, segment, medium);
  if (HAS_FEATURE(scene, RARE_PASSES) && path->bounces.all == 0) {
    record_camera_segment(scene, film, path, segment, medium);
  }
  Flight flight;
  if (is_homogeneous(scene, segment)) {
    flight = fly_homogeneous(medium, segment->length, fabs(path->throughput), may_scatter,
                             path_random(scene, path, RANDOM_FLIGHT));
  } else if (tracked != 0) {
    flight = *tracked;
  } else {
    DeltaTracker tracker;
    start_tracking(scene, path, may_scatter, mark, &tracker);
    while (track_flight(scene, segment, MAX_COLLISIONS, &tracker, medium)) {
    }
    flight = tracker.flight;
  }
  if (HAS_FEATURE(scene, RARE_PASSES) && path_is_tossed(scene, path)) {
    settle_toss(path, segment, medium, may_scatter, &flight);
  }
  return flight;
}

enum { VOLUME_CROSSED, VOLUME_SCATTERED, VOLUME_ENDED };

typedef struct {
  uint outcome;
  float3 light; // What the combined pass gains.
  bool has_shadow;
} VolumeResult;

// Unless `tracked` is null, the flight through a heterogeneous segment is known already.
KERNEL_FN VolumeResult cross_volumes(const SceneView *scene, FilmView film, Path *path,
                                     const Hit *hit, const VolumeSegment *segment,
                                     const Flight *tracked, ShadowPath *shadow) {
  const float end = path_misses(scene, path, hit) ? FAR_AWAY : hit->t;
  uint seed = path_seed(scene, path, SEED_LAMPS_IN_VOLUME);
  VolumeResult result = {VOLUME_CROSSED,
                         lamps_through_volume(scene, film, path, segment, end, &seed), false};

  const bool is_lit = path_is_lit_in_volume(scene, path);
  const LightAim aim = is_lit ? aim_at_light(scene, path, segment) : no_aim();
  Medium medium;
  const Flight flight =
      fly_through_segment(scene, film, path, segment, aim.distance, tracked, &medium);
  if (HAS_FEATURE(scene, RARE_PASSES) && flight.scatters) {
    film_add_number(scene, film, PASS_RENDER_TIME, path->pixel, 1.0f);
  }
  if (!path_is_unlit_by(scene, path, linked_object(scene, segment))) {
    result.light +=
        gather_emission(scene, film, path, linked_object(scene, segment), flight.emission, 0.0f);
  }
  result.light = share_emission_hit(scene, film, path, result.light);

  if (is_lit && !(is_homogeneous(scene, segment) && medium.lobe_count == 0)) {
    result.has_shadow = light_segment(scene, path, segment, &aim, &flight, &medium, shadow);
  }

  path->throughput *= flight.weight;
  if (flight.scatters) {
    result.outcome = scatter_in_volume(scene, film, path, segment, flight.distance, &medium)
                         ? VOLUME_SCATTERED
                         : VOLUME_ENDED;
  } else if (!path_survives(scene, path, false)) {
    result.outcome = VOLUME_ENDED;
  }
  return result;
}

KERNEL_END
