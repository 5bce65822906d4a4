// Split kernel: the paths that go under a surface, and the steps of their random walks. No shader
// runs here.
#include "kernel/integrator/subsurface.h"
#include "kernel/opencl/wavefront.h"

KERNEL_ENTRY(GROUP_SIZE) split_subsurface(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  if (get_global_id(0) >= counters->paths) {
    return;
  }
  const uint entry = order[get_global_id(0)];
  if (queue_of(entry) != QUEUE_WALK && queue_of(entry) != QUEUE_ENTRY) {
    return;
  }
  const uint index = entry & QUEUE_INDEX_MASK;
  Path path;
  load_path(scene, slot_in(paths, capacity, index), &path);
  bool goes_on = false;
  if (queue_of(entry) == QUEUE_WALK) {
    goes_on = walk_on(scene, &path);
  } else {
    const Slot hit_slot = slot_in(hits, capacity, index);
    const Hit hit = load_hit(scene, hit_slot);
    ShadingPoint point = point_at_hit(scene, &path.ray, &hit);
    SubsurfaceLobe lobe;
    point.normal = load_entry(hit_slot, &lobe);
    goes_on = go_under_surface(scene, &path, &hit, &point, &lobe);
  }
  pass_on(scene, film, front, &path, goes_on);
}
