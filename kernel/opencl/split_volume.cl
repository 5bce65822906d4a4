// Split kernel: the paths that are in a volume, between tracing and sorting. Those that reach their
// hit stay in the pool for shading.
#define PROGRAM_TRACKS_VOLUMES
#include "kernel/integrator/volume.h"
#include "kernel/opencl/wavefront.h"

KERNEL_ENTRY(GROUP_SIZE) split_volume(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  const uint index = (uint)get_global_id(0);
  if (index >= counters->paths) {
    return;
  }
  Path path;
  load_path(scene, slot_in(paths, capacity, index), &path);
  if (!path_is_in_volume(scene, &path)) {
    return;
  }
  const Hit hit = load_hit(scene, slot_in(hits, capacity, index));
  ShadowPath shadow;
  const VolumeResult result = cross_volumes(scene, film, &path, &hit, &shadow);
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
