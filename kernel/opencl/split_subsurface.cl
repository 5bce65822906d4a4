// Split kernel: the paths that go under a surface, and the steps of their random walks. No shader
// runs here.
#include "kernel/bvh/trace.h"
#include "kernel/integrator/subsurface.h"
#include "kernel/opencl/wavefront.h"

#define MAX_STEPS_A_LAUNCH 64U

// Each step is an iteration of the wavefront, unless that has far fewer than `ample_paths`. A
// batch's last few walks would then take hundreds of nearly empty iterations, so they go on here.
KERNEL_ENTRY(GROUP_SIZE) split_subsurface(SPLIT_ARGUMENTS, const uint ample_paths) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  const uint place = place_in_queues(counters, order, capacity, QUEUE_RARE, QUEUE_WALK);
  if (place == NO_INDEX) {
    return;
  }
  const uint index = order[place] & ~GOES_UNDER;
  bool has_missed = order[place] == index;
  // The rest of the rare queue has been dealt with.
  if (has_missed && place_in_queues(counters, order, capacity, QUEUE_RARE, QUEUE_RARE) == place) {
    return;
  }
  Path path;
  load_path(scene, slot_in(paths, capacity, index), &path);
  bool goes_on = true;
  if (!has_missed) {
    const Slot hit_slot = slot_in(hits, capacity, index);
    const Hit hit = load_hit(scene, hit_slot);
    ShadingPoint point = point_at_hit(scene, &path.ray, &hit);
    SubsurfaceLobe lobe;
    point.normal = load_entry(hit_slot, &lobe);
    goes_on = go_under_surface(scene, &path, &hit, &point, &lobe);
  }
  for (uint steps = min(ample_paths / counters->paths, MAX_STEPS_A_LAUNCH); goes_on; steps--) {
    goes_on = !has_missed || walk_on(scene, &path);
    has_missed = goes_on && steps > 0 && !is_primitive(trace_aside(scene, path.ray).primitive);
    if (!has_missed) {
      break;
    }
  }
  pass_on(scene, film, front, &path, goes_on);
}
