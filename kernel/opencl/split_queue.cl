// Split kernel: keeping the pool full, and putting it in order.
#include "kernel/opencl/state.h"
#include "kernel/opencl/work.h"

// One thread starts the iteration: last time's survivors become the pool, and the rest is refilled
// up to `fill` paths.
KERNEL_ENTRY(1) split_plan(SPLIT_ARGUMENTS, const uint fill) {
  const uint survivors = counters->survivors;
  const uint work_left = batch.active_count * batch.sample_count - counters->next_work;
  const uint new_paths = min(max(fill, survivors) - survivors, work_left);
  counters->earlier_paths += counters->paths;
  counters->earlier_shadows += counters->shadows;
  counters->earlier_transparent += counters->transparent;
  counters->paths = survivors + new_paths;
  counters->first_new = survivors;
  counters->first_work = counters->next_work;
  counters->next_work += new_paths;
  counters->survivors = 0;
  counters->shadows = 0;
  counters->transparent = 0;
  counters->paths_taken = 0;
  counters->shadows_taken = 0;
  counters->transparent_taken = 0;
  counters->flights_taken = 0;
  counters->sorted_together = GROUP_SIZE * SORT_PATHS_PER_THREAD;
}

KERNEL_ENTRY(GROUP_SIZE) split_camera(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  const uint offset = (uint)get_global_id(0);
  const uint index = counters->first_new + offset;
  if (index < counters->paths) {
    Path path;
    start_work_item(scene, batch, active_pixels, counters->first_work + offset, &path);
    store_path(scene, slot_in(paths, capacity, index), &path);
  }
}

// The survivors that are marked as such start their second time.
KERNEL_ENTRY(GROUP_SIZE) split_restart(SPLIT_ARGUMENTS) {
  if (HAS_FEATURE(scene, LIGHT_PASSES) && get_global_id(0) < counters->first_new) {
    DECLARE_SCENE(scene);
    const Slot slot = slot_in(paths, capacity, (uint)get_global_id(0));
    if ((load_path_flags(slot) & PATH_STARTS_OVER) != 0) {
      Path path;
      load_path(scene, slot, &path);
      start_over(scene, &path);
      store_path(scene, slot, &path);
    }
  }
}

// In each queue, misses have the first bucket, and shaders share the others.
#define QUEUE_BUCKETS 64
#define SORT_BUCKETS (QUEUE_COUNT * QUEUE_BUCKETS)

KERNEL_FN uint queue_for_shader(const SceneView *scene, uint shader) {
  if (HAS_FEATURE(scene, CAUSTICS) && FEATURE_IN(scene_features(scene), CAUSTICS)) {
    return QUEUE_RARE;
  }
  const uint flags = FETCH(scene, shaders, shader).flags;
  if (HAS_FEATURE(scene, RARE_SHADERS) && (flags & SHADER_RARE) != 0) {
    return QUEUE_RARE;
  }
  return HAS_FEATURE(scene, RICH_SHADERS) && (flags & SHADER_RICH) != 0 ? QUEUE_RICH : QUEUE_SHADE;
}

// NO_INDEX for a path that needs no more in this iteration.
KERNEL_FN uint bucket_of(const SceneView *scene, Slot path, Slot hit_slot) {
  const Hit hit = load_hit(scene, hit_slot);
  if (HAS_FEATURE(scene, VOLUMES) && hit.t == HIT_NOT_REACHED) {
    return NO_INDEX;
  }
  uint shader = scene->constants->lights.world_shader;
  uint bucket = 0;
  if (is_primitive(hit.primitive)) {
    shader = primitive_part(scene, hit.primitive).shader;
    bucket = 1 + shader % (QUEUE_BUCKETS - 1);
  }
  if (HAS_FEATURE(scene, SUBSURFACE) && (load_path_flags(path) & PATH_UNDER_SURFACE) != 0) {
    return (bucket != 0 ? QUEUE_RARE : QUEUE_WALK) * QUEUE_BUCKETS + bucket;
  }
  return queue_for_shader(scene, shader) * QUEUE_BUCKETS + bucket;
}

// A counting sort by queue and shader within each work-group's part of the pool, so that
// neighbouring threads run the same program while their state stays close in memory.
KERNEL_ENTRY(GROUP_SIZE) split_sort(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  __local uint sizes[SORT_BUCKETS];
  __local uint starts[SORT_BUCKETS];
  const uint lane = (uint)get_local_id(0);
  const uint first = (uint)get_group_id(0) * GROUP_SIZE * SORT_PATHS_PER_THREAD;
  const uint count = counters->paths;
  for (uint bucket = lane; bucket < SORT_BUCKETS; bucket += GROUP_SIZE) {
    sizes[bucket] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  uint places[SORT_PATHS_PER_THREAD];
  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    const uint index = first + i * GROUP_SIZE + lane;
    places[i] = index < count ? bucket_of(scene, slot_in(paths, capacity, index),
                                          slot_in(hits, capacity, index))
                              : NO_INDEX;
  }
  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    if (places[i] != NO_INDEX) {
      places[i] += atomic_inc(&sizes[places[i]]) * SORT_BUCKETS;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  __global uint *queue_starts = order + capacity + first;
  for (uint bucket = lane; bucket < SORT_BUCKETS; bucket += GROUP_SIZE) {
    uint start = 0;
    for (uint earlier = 0; earlier < bucket; earlier++) {
      start += sizes[earlier];
    }
    starts[bucket] = start;
    if (bucket % QUEUE_BUCKETS == 0) {
      queue_starts[bucket / QUEUE_BUCKETS] = start;
    } else if (bucket == SORT_BUCKETS - 1) {
      queue_starts[QUEUE_COUNT] = start + sizes[bucket];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    if (places[i] != NO_INDEX) {
      order[first + starts[places[i] % SORT_BUCKETS] + places[i] / SORT_BUCKETS] =
          first + i * GROUP_SIZE + lane;
    }
  }
}
