// Light along a segment of volume. A homogeneous one has closed forms. In a heterogeneous one,
// transmittance is by ratio tracking (Novak, Selle and Jarosz 2014), and distances by weighted
// delta tracking: Kutz, Habel, Li and Novak 2017, "Spectral and Decomposition Tracking for
// Rendering Heterogeneous Volumes". No weight is clipped, so both are unbiased under any majorant.
#pragma once

#include "kernel/sampling/distance.h"
#include "kernel/volume/collisions.h"

KERNEL_BEGIN

// Ends a faint weight, or makes up for those that it ends.
KERNEL_FN float3 after_roulette(float3 weight, uint *seed) {
  const float survival = 5.0f * max_component(fabs(weight));
  if (survival >= 1.0f) {
    return weight;
  }
  return next_random(seed) < survival ? weight / survival : splat3(0.0f);
}

// One step towards the transmittance over the first `length` of the segment, which `weight` holds
// in the end. Ratio tracking weighs each collision by the chance that it is a null collision.
// Returns whether more steps are needed.
KERNEL_FN bool track_transmittance(const SceneView *scene, const VolumeSegment *segment,
                                   float length, uint max_cells, uint *seed, Collisions *walk,
                                   float3 *weight) {
  const uint outcome = is_homogeneous(scene, segment)
                           ? (uint)WALK_COLLIDES
                           : walk_to_collision(scene, segment, length, max_cells, walk);
  if (outcome != WALK_COLLIDES) {
    return outcome == WALK_GOES_ON;
  }
  Medium medium;
  medium_at(scene, segment, walk->distance, &medium);
  if (is_homogeneous(scene, segment)) {
    *weight = exp(-medium.sigma_t * length);
    return false;
  }
  const float majorant = settle_collision(walk, medium.sigma_t, seed);
  *weight = after_roulette(*weight * (1.0f - medium.sigma_t / majorant), seed);
  return !is_zero(*weight);
}

VOLUME_CALL float3 segment_transmittance(const SceneView *scene, const VolumeSegment *segment,
                                         float length, uint *seed) {
  float3 weight = splat3(1.0f);
  Collisions walk = start_collisions(next_random(seed));
  while (track_transmittance(scene, segment, length, MAX_COLLISIONS, seed, &walk, &weight)) {
  }
  return weight;
}

// Where a path's flight along a segment ends.
typedef struct {
  bool scatters; // Otherwise it reaches the end.
  float distance;
  float3 weight;   // Transmittance over probability, without the scattering coefficient.
  float3 emission; // Gathered on the way.
  // Of delta tracking: an estimate of the transmittance up to the mark. Zero if it ended before.
  float3 weight_at_mark;
} Flight;

// Distances follow the scattering alone, so absorption adds no noise. `importance` weighs the
// channels.
KERNEL_FN Flight fly_homogeneous(const Medium *medium, float length, float3 importance,
                                 bool may_scatter, float3 random) {
  const float3 rates = may_scatter ? medium->sigma_s : splat3(0.0f);
  Flight flight;
  flight.distance =
      fmin(sample_free_flight(pick_channel(rates, importance, random.y), random.x), length);
  flight.scatters = flight.distance < length;
  const float3 chances = exp(-rates * flight.distance) * (flight.scatters ? rates : splat3(1.0f));
  flight.weight = exp(-medium->sigma_t * flight.distance) *
                  safe_divide(3.0f * average(importance), dot(importance, chances));
  flight.emission = medium->emission * decay_integrals(medium->sigma_t, length);
  flight.weight_at_mark = splat3(0.0f);
  return flight;
}

// A flight through a heterogeneous segment, while it is under way.
typedef struct {
  Flight flight;
  Collisions walk;
  float3 importance;
  bool may_scatter;
  float mark; // A distance.
  uint seed;
} DeltaTracker;

// Goes to the next collision, whose medium it leaves in `medium`, or into `max_cells` more cells.
// Returns whether more steps are needed.
KERNEL_FN bool track_flight(const SceneView *scene, const VolumeSegment *segment, uint max_cells,
                            DeltaTracker *tracker, Medium *medium) {
  const uint outcome =
      walk_to_collision(scene, segment, segment->length, max_cells, &tracker->walk);
  if (outcome != WALK_COLLIDES) {
    return outcome == WALK_GOES_ON;
  }
  Flight *flight = &tracker->flight;
  uint *seed = &tracker->seed;
  flight->distance = tracker->walk.distance;
  medium_at(scene, segment, flight->distance, medium);
  const float majorant = settle_collision(&tracker->walk, medium->sigma_t, seed);
  flight->emission += flight->weight * medium->emission / majorant;
  const float3 null_share = 1.0f - medium->sigma_t / majorant;
  const float3 weights = tracker->importance * fabs(flight->weight);
  const float scattered = tracker->may_scatter ? dot(weights, medium->sigma_s) / majorant : 0.0f;
  const float chance = safe_divide(scattered, scattered + dot(weights, fabs(null_share)));
  flight->scatters = next_random(seed) < chance;
  flight->weight = flight->scatters
                       ? flight->weight / (majorant * chance)
                       : after_roulette(flight->weight * null_share / (1.0f - chance), seed);
  if (flight->distance < tracker->mark) {
    flight->weight_at_mark = flight->scatters ? splat3(0.0f) : flight->weight;
  }
  return !flight->scatters && !is_zero(flight->weight);
}

KERNEL_END
