// Split kernel: the shadow rays that run through transparent surfaces or volumes.
#define PROGRAM_TRACKS_VOLUMES
#include "kernel/integrator/shadow.h"
#include "kernel/opencl/state.h"
#include "kernel/opencl/warp.h"

typedef struct {
  uint capacity;
  FilmView film;
  __global WavefrontCounters *counters;
  __global float4 *shadows;
  __global const uint *entries;
} DimmedQueue;

// Returns whether it met a surface.
KERNEL_FN bool load_dimmed(const SceneView *scene, const DimmedQueue *queue, uint index,
                           ShadowPath *shadow) {
  const uint entry = queue->entries[index];
  load_shadow(scene,
              shadow_slot(scene, queue->shadows, queue->capacity, entry & ~SHADOW_MET_SURFACE),
              shadow);
  return !HAS_FEATURE(scene, VOLUMES) || (entry & SHADOW_MET_SURFACE) != 0;
}

KERNEL_FN void deliver_light(const SceneView *scene, FilmView film, const ShadowPath *shadow,
                             float3 light) {
  film_add_combined(film, shadow->pixel,
                    with_w(share_sampled_light(scene, film, shadow, light), 0.0f));
}

#ifdef KERNEL_WARPS

// As light_through_surfaces(), for rays that differ far in their numbers of collisions.
KERNEL_FN void track_queue(const SceneView *scene, const DimmedQueue *queue) {
  const uint count = queue->counters->transparent;
  ShadowPath shadow;
  Hit hit;
  VolumeSegment segment;
  Collisions walk;
  float3 weight;
  uint crossings = 0;
  bool has_ray = false;
  bool met_surface = false;
  bool is_tracking = false;
  bool queue_is_empty = warp_is_spare(count);
  while (!queue_is_empty || warp_count(has_ray) != 0) {
    const uint mine =
        warp_take(&queue->counters->transparent_taken, count, !has_ray, &queue_is_empty);
    if (mine != NO_INDEX) {
      has_ray = true;
      crossings = 0;
      met_surface = load_dimmed(scene, queue, mine, &shadow);
    }
    if (has_ray && !is_tracking) {
      hit = next_shadow_hit(scene, &shadow.ray, met_surface);
      weight = splat3(1.0f);
      is_tracking = is_in_volume(scene, &shadow.volumes);
      if (is_tracking) {
        make_segment(scene, &shadow.volumes, &shadow.ray, hit.t, shadow.bounces, &segment);
        walk = start_collisions(next_random(&shadow.seed));
      }
    }
    const uint min_tracking = queue_is_empty ? 1 : MIN_TRACKING_LANES;
    do {
      is_tracking =
          is_tracking && track_transmittance(scene, &segment, segment.length, CELLS_PER_STEP,
                                             &shadow.seed, &walk, &weight);
    } while (warp_count(is_tracking) >= min_tracking);
    if (has_ray && !is_tracking) {
      shadow.light *= weight;
      has_ray = pass_shadow_hit(scene, &shadow, &hit, &crossings);
      if (!has_ray) {
        deliver_light(scene, queue->film, &shadow, shadow.light);
      }
    }
  }
}

// Likewise without volumes, for rays that differ in how many surfaces they cross.
KERNEL_FN void retrace_queue(const SceneView *scene, const DimmedQueue *queue) {
  const uint count = queue->counters->transparent;
  DECLARE_PRIVATE_STACK(stack);
  Traversal walk;
  ShadowPath shadow;
  uint crossings = 0;
  bool has_ray = false;
  bool is_tracing = false;
  bool queue_is_empty = warp_is_spare(count);
  while (!queue_is_empty || warp_count(has_ray) != 0) {
    const uint mine =
        warp_take(&queue->counters->transparent_taken, count, !has_ray, &queue_is_empty);
    if (mine != NO_INDEX) {
      has_ray = true;
      load_dimmed(scene, queue, mine, &shadow);
    }
    if (has_ray && !is_tracing) {
      traversal_start(scene, &walk, stack, &shadow.ray);
      is_tracing = true;
    }
    const uint min_busy = queue_is_empty ? 1 : MIN_BUSY_LANES;
    do {
      if (is_tracing) {
        traversal_step(scene, &walk, stack, &shadow.ray, false);
        is_tracing = !traversal_done(&walk);
      }
    } while (warp_count(is_tracing) >= min_busy);
    if (has_ray && !is_tracing) {
      // Field by field: NVIDIA's compiler (driver 535) never finishes if the struct is copied.
      const Hit hit = {
          walk.hit.t, walk.hit.u, walk.hit.v, {walk.hit.primitive.id, walk.hit.primitive.instance}};
      has_ray = pass_shadow_hit(scene, &shadow, &hit, &crossings);
      if (!has_ray) {
        deliver_light(scene, queue->film, &shadow, shadow.light);
      }
    }
  }
}

#endif

KERNEL_ENTRY(GROUP_SIZE) split_transparent(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  const DimmedQueue queue = {capacity, film, counters, shadows, order};
#ifdef KERNEL_WARPS
  if (HAS_FEATURE(scene, VOLUMES)) {
    track_queue(scene, &queue);
    return;
  }
  retrace_queue(scene, &queue);
#else
  if (get_global_id(0) < counters->transparent) {
    ShadowPath shadow;
    const bool met_surface = load_dimmed(scene, &queue, (uint)get_global_id(0), &shadow);
    deliver_light(scene, film, &shadow, light_through_surfaces(scene, &shadow, met_surface));
  }
#endif
}
