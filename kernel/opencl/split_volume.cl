// Split kernel: the paths that are in a volume, between tracing and sorting. Those that reach their
// hit stay in the pool for shading.
#define PROGRAM_TRACKS_VOLUMES
#include "kernel/integrator/volume.h"
#include "kernel/opencl/warp.h"
#include "kernel/opencl/wavefront.h"

KERNEL_FN void store_flight(Slot hit, const Flight *flight) {
  store_group(hit, HIT_FLIGHT, with_w(flight->weight, flight->distance));
  store_group(hit, HIT_FLIGHT + 1, with_w(flight->emission, flight->scatters ? 1.0f : 0.0f));
  store_group(hit, HIT_FLIGHT + 2, with_w(flight->weight_at_mark, 0.0f));
}

KERNEL_FN void load_flight(Slot hit, Flight *flight) {
  const float4 weight = load_group(hit, HIT_FLIGHT);
  const float4 emission = load_group(hit, HIT_FLIGHT + 1);
  flight->weight = weight.xyz;
  flight->distance = weight.w;
  flight->emission = emission.xyz;
  flight->scatters = emission.w != 0.0f;
  flight->weight_at_mark = load_group(hit, HIT_FLIGHT + 2).xyz;
}

// Returns whether the path has a flight to track.
KERNEL_FN bool begin_flight(const SceneView *scene, Wavefront front, uint index,
                            VolumeSegment *segment, DeltaTracker *tracker) {
  Path path;
  load_path(scene, slot_in(front.paths, front.capacity, index), &path);
  if (!HAS_FEATURE(scene, TRACKING) || !path_is_in_volume(scene, &path)) {
    return false;
  }
  const Hit hit = load_hit(scene, slot_in(front.hits, front.capacity, index));
  segment_of_path(scene, &path, &hit, segment);
  if (is_homogeneous(scene, segment)) {
    return false;
  }
  const float mark =
      path_is_lit_in_volume(scene, &path) ? aim_at_light(scene, &path, segment).distance : FAR_AWAY;
  start_tracking(scene, &path, has_leave_to_scatter(scene, &path, segment, 0), mark, tracker);
  return true;
}

// Delta tracking, apart from the rest, since rays differ far in their numbers of collisions.
KERNEL_ENTRY(GROUP_SIZE) split_flight(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_WAVEFRONT(front);
  const uint count = counters->paths;
  VolumeSegment segment;
  DeltaTracker tracker;
  Medium medium;
#ifdef KERNEL_WARPS
  uint index = NO_INDEX;
  bool queue_is_empty = warp_is_spare(count);
  while (!queue_is_empty) {
    const uint mine =
        warp_take(&counters->flights_taken, count, index == NO_INDEX, &queue_is_empty);
    if (mine != NO_INDEX && begin_flight(scene, front, mine, &segment, &tracker)) {
      index = mine;
    }
    const uint min_tracking = queue_is_empty ? 1 : MIN_TRACKING_LANES;
    bool is_tracking = index != NO_INDEX;
    while (warp_count(is_tracking) >= min_tracking) {
      is_tracking = is_tracking && track_flight(scene, &segment, CELLS_PER_STEP, &tracker, &medium);
    }
    if (!is_tracking && index != NO_INDEX) {
      store_flight(slot_in(hits, capacity, index), &tracker.flight);
      index = NO_INDEX;
    }
  }
#else
  const uint index = (uint)get_global_id(0);
  if (index < count && begin_flight(scene, front, index, &segment, &tracker)) {
    while (track_flight(scene, &segment, MAX_COLLISIONS, &tracker, &medium)) {
    }
    store_flight(slot_in(hits, capacity, index), &tracker.flight);
  }
#endif
}

KERNEL_ENTRY(GROUP_SIZE) split_volume(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  const uint index = (uint)get_global_id(0);
  if (index >= counters->paths) {
    return;
  }
  // Most paths are in none, and are not read any further.
  const VolumeStack stack = load_volumes(slot_in(paths, capacity, index), PATH_VOLUMES);
  if (!is_in_volume(scene, &stack)) {
    return;
  }
  Path path;
  load_path(scene, slot_in(paths, capacity, index), &path);
  if (!path_is_in_volume(scene, &path)) {
    return;
  }
  const Hit hit = load_hit(scene, slot_in(hits, capacity, index));
  VolumeSegment segment;
  segment_of_path(scene, &path, &hit, &segment);
  Flight flight = {false, 0.0f, splat3(0.0f), splat3(0.0f), splat3(0.0f)};
  if (!is_homogeneous(scene, &segment)) {
    load_flight(slot_in(hits, capacity, index), &flight);
  }
  ShadowPath shadow;
  const VolumeResult result = cross_volumes(scene, film, &path, &hit, &segment, &flight, &shadow);
  film_add_combined(film, path.pixel, with_w(result.light, 0.0f));
  if (result.has_shadow) {
    queue_shadow(scene, front, &shadow);
  }
  if (result.outcome == VOLUME_CROSSED) {
    store_group(slot_in(paths, capacity, index), PATH_THROUGHPUT,
                with_w(path.throughput, path.bsdf_pdf));
    if (HAS_FEATURE(scene, RARE_PASSES) && path.bounces.all == 0) {
      store_path_identity(scene, slot_in(paths, capacity, index), &path);
    }
    return;
  }
  const Hit none = {HIT_NOT_REACHED, 0.0f, 0.0f, no_primitive()};
  store_hit(scene, slot_in(hits, capacity, index), &none);
  pass_on(scene, film, front, &path, result.outcome == VOLUME_SCATTERED);
}
