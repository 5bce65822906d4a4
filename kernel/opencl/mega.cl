// The megakernel. Each thread carries one path at a time, and starts another when it ends: path
// regeneration, after Novak, Havran and Dachsbacher 2010.
#include "kernel/integrator/advance.h"
#include "kernel/opencl/arguments.h"
#include "kernel/opencl/work.h"

// Renders work items from `first_item` on. `taken` starts at zero.
KERNEL_ENTRY(GROUP_SIZE)
mega(COMMON_ARGUMENTS, __global uint *taken, const uint first_item, const uint item_count) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  Path path;
  float4 combined = (float4)(0.0f);
  bool alive = false;
  while (true) {
    if (!alive) {
      const uint item = atomic_inc(taken);
      if (item >= item_count) {
        break;
      }
      start_work_item(scene, batch, active_pixels, first_item + item, &path);
      combined = (float4)(0.0f);
    }
    alive = advance_path(scene, film, &path, &combined);
    if (!alive) {
      film_add_combined(film, path.pixel, combined);
      film_count_sample(film, path.pixel);
    }
  }
}
