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

// Returns a queue_entry() that holds a bucket. There is a bucket for each thread: misses have the
// first and the steps of random walks the last. Each queue's shaders share a run of the others, so
// that its kernel finds whole work-groups busy.
KERNEL_FN uint sort_key(const SceneView *scene, Slot path, Slot hit) {
  const Primitive primitive = load_hit(scene, hit).primitive;
  uint shader = scene->constants->lights.world_shader;
  const uint run = max(GROUP_SIZE / 2 - 1, 1);
  uint bucket = 0;
  if (is_primitive(primitive)) {
    shader = primitive_part(scene, primitive).shader;
    bucket = 1 + shader % run;
  }
  const uint rare = queue_entry(QUEUE_RARE, min(run + bucket, GROUP_SIZE - 1U));
  if (HAS_FEATURE(scene, SUBSURFACE) && (load_path_flags(path) & PATH_UNDER_SURFACE) != 0) {
    return is_primitive(primitive) ? rare : queue_entry(QUEUE_WALK, GROUP_SIZE - 1);
  }
  if (HAS_FEATURE(scene, CAUSTICS) && FEATURE_IN(scene_features(scene), CAUSTICS)) {
    return rare;
  }
  if (HAS_FEATURE(scene, RARE_SHADERS) &&
      (FETCH(scene, shaders, shader).flags & SHADER_RARE) != 0) {
    return rare;
  }
  return queue_entry(QUEUE_SHADE, bucket);
}

// A counting sort by shader within each work-group's part of the pool, so that neighbouring threads
// run the same program while their state stays close in memory.
KERNEL_ENTRY(GROUP_SIZE) split_sort(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  __local uint sizes[GROUP_SIZE];
  __local uint starts[GROUP_SIZE];
  const uint lane = (uint)get_local_id(0);
  const uint first = (uint)get_group_id(0) * GROUP_SIZE * SORT_PATHS_PER_THREAD;
  const uint count = counters->paths;
  sizes[lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint places[SORT_PATHS_PER_THREAD];
  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    const uint index = first + i * GROUP_SIZE + lane;
    places[i] = index < count ? sort_key(scene, slot_in(paths, capacity, index),
                                         slot_in(hits, capacity, index))
                              : NO_INDEX;
  }
  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    if (places[i] != NO_INDEX) {
      places[i] += atomic_inc(&sizes[places[i] % GROUP_SIZE]) * GROUP_SIZE;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  uint start = first;
  for (uint bucket = 0; bucket < lane; bucket++) {
    start += sizes[bucket];
  }
  starts[lane] = start;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    if (places[i] != NO_INDEX) {
      const uint rank = (places[i] & QUEUE_INDEX_MASK) / GROUP_SIZE;
      order[starts[places[i] % GROUP_SIZE] + rank] =
          queue_entry(queue_of(places[i]), first + i * GROUP_SIZE + lane);
    }
  }
}
