// Split kernel: tracing the pool's rays and the shadow queue. No shader runs here.
#define PROGRAM_ONLY_TRACES
#include "kernel/bvh/traverse.h"
#include "kernel/film/clamp.h"
#include "kernel/opencl/state.h"
#include "kernel/opencl/warp.h"

typedef struct {
  uint capacity;
  FilmView film;
  __global WavefrontCounters *counters;
  __global float4 *rays;
  __global float4 *hits;
  __global uint *transparent_queue;
} TraceQueues;

KERNEL_FN void finish_ray(const SceneView *scene, const TraceQueues *queues, uint index,
                          const Traversal *walk, bool is_shadow) {
  if (!is_shadow) {
    store_hit(scene, slot_in(queues->hits, queues->capacity, index), &walk->hit);
    return;
  }
  const uint met = traversal_shadow(walk);
  bool is_dimmed = met == SHADOW_ONLY_TRANSPARENT;
  if (met == SHADOW_CLEAR) {
    ShadowPath shadow;
    load_shadow(scene, slot_in(queues->rays, queues->capacity, index), &shadow);
    if (HAS_FEATURE(scene, VOLUMES) && is_in_volume(scene, &shadow.volumes)) {
      is_dimmed = true;
    } else {
      const float3 light = clamp_light(scene, shadow.light, shadow.indirect);
      film_add_combined(queues->film, shadow.pixel,
                        with_w(share_sampled_light(scene, queues->film, &shadow, light), 0.0f));
    }
  }
  if (HAS_FEATURE(scene, TRANSPARENCY) && is_dimmed) {
    queues->transparent_queue[atomic_inc(&queues->counters->transparent)] =
        index | (met != SHADOW_CLEAR ? SHADOW_MET_SURFACE : 0);
  }
}

// split_transparent traces a shadow ray again if it met anything, so the search for an opaque
// surface can end there. With volumes it goes on, since that may spare tracking through them.
KERNEL_FN bool is_finished(const SceneView *scene, const Traversal *walk, bool is_shadow) {
  const bool is_left = HAS_FEATURE(scene, TRANSPARENCY) && is_shadow && walk->met_transparent &&
                       !FEATURE_IN(scene_features(scene), VOLUMES);
  return is_left || traversal_done(walk);
}

#ifdef KERNEL_WARPS

KERNEL_FN void trace_queue(const SceneView *scene, const TraceQueues *queues, TraversalStack stack,
                           uint count, __global uint *taken, bool is_shadow) {
  Traversal walk;
  Ray ray;
  uint index = NO_INDEX;
  bool queue_is_empty = warp_is_spare(count);
#ifdef KERNEL_PROFILE
  uint warp_steps = 0;
  uint lane_steps = 0;
#endif
  while (!queue_is_empty) {
    const uint mine = warp_take(taken, count, index == NO_INDEX, &queue_is_empty);
    if (mine != NO_INDEX) {
      index = mine;
      ray = load_ray(scene, slot_in(queues->rays, queues->capacity, index), is_shadow);
      traversal_start(scene, &walk, stack, &ray);
    }
    const uint min_busy = queue_is_empty ? 1 : MIN_BUSY_LANES;
    bool busy = index != NO_INDEX;
    do {
#ifdef KERNEL_PROFILE
      warp_steps++;
      lane_steps += warp_count(busy);
#endif
      if (busy) {
        traversal_step(scene, &walk, stack, &ray, is_shadow);
        busy = !is_finished(scene, &walk, is_shadow);
      }
    } while (warp_count(busy) >= min_busy);
    if (!busy && index != NO_INDEX) {
      finish_ray(scene, queues, index, &walk, is_shadow);
      index = NO_INDEX;
    }
  }
#ifdef KERNEL_PROFILE
  if (warp_lane() == 0 && warp_steps > 0) {
    atomic_add(&queues->counters->warp_steps[is_shadow], warp_steps);
    atomic_add(&queues->counters->busy_steps[is_shadow], (lane_steps + 16) / 32);
  }
#endif
}

#else

KERNEL_FN void trace_queue(const SceneView *scene, const TraceQueues *queues, TraversalStack stack,
                           uint count, __global uint *taken, bool is_shadow) {
  for (uint index = (uint)get_global_id(0); index < count; index += (uint)get_global_size(0)) {
    const Ray ray = load_ray(scene, slot_in(queues->rays, queues->capacity, index), is_shadow);
    Traversal walk;
    traversal_start(scene, &walk, stack, &ray);
    while (!is_finished(scene, &walk, is_shadow)) {
      traversal_step(scene, &walk, stack, &ray, is_shadow);
    }
    finish_ray(scene, queues, index, &walk, is_shadow);
  }
}

#endif

KERNEL_ENTRY(GROUP_SIZE) split_intersect(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  const TraceQueues queues = {capacity, film, counters, paths, hits, order};
  DECLARE_FAST_STACK(stack, next_paths);
  trace_queue(scene, &queues, stack, counters->paths, &counters->paths_taken, false);
}

// Shading is over by now, so `order` is free to hold the queue of transparent shadows, and `paths`
// the stacks.
KERNEL_ENTRY(GROUP_SIZE) split_shadow(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  const TraceQueues queues = {
      shadow_slot(scene, shadows, capacity, 0).capacity, film, counters, shadows, hits, order};
  DECLARE_FAST_STACK(stack, paths);
  trace_queue(scene, &queues, stack, counters->shadows, &counters->shadows_taken, true);
}
