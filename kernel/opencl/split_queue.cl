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

// There is a bucket for each thread. Misses have the first, and shaders share the others.
KERNEL_FN uint sort_bucket(const SceneView *scene, Slot hit) {
  const uint triangle = load_hit(scene, hit).primitive.triangle;
  if (triangle == NO_INDEX) {
    return 0;
  }
  return 1 + FETCH(scene, parts, FETCH(scene, triangles, triangle).part).shader % (GROUP_SIZE - 1);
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
    places[i] = index < count ? sort_bucket(scene, slot_in(hits, capacity, index)) : NO_INDEX;
  }
  for (uint i = 0; i < SORT_PATHS_PER_THREAD; i++) {
    if (places[i] != NO_INDEX) {
      places[i] += atomic_inc(&sizes[places[i]]) * GROUP_SIZE;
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
      order[starts[places[i] % GROUP_SIZE] + places[i] / GROUP_SIZE] =
          first + i * GROUP_SIZE + lane;
    }
  }
}
