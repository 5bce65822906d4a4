// Split kernel: the shader, the light sample and the bounce together, so that closures never leave
// the thread.
#include "kernel/integrator/scatter.h"
#include "kernel/integrator/shade_surface.h"
#include "kernel/opencl/state.h"

KERNEL_ENTRY(GROUP_SIZE) split_shade(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  if (get_global_id(0) >= counters->paths) {
    return;
  }
  const uint index = order[get_global_id(0)];
  const Hit hit = load_hit(scene, slot_in(hits, capacity, index));
  if (HAS_FEATURE(scene, VOLUMES) && hit.t == HIT_NOT_REACHED) {
    return;
  }
  Path path;
  load_path(scene, slot_in(paths, capacity, index), &path);
  bool goes_on = false;
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, &path) &&
      hit.primitive.triangle == NO_INDEX) {
    goes_on = walk_on(scene, &path);
  } else {
    if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, &path)) {
      come_out_of_surface(&path, &hit);
    }
    ShadingPoint point;
    Closures closures;
    film_add_combined(film, path.pixel, arrive(scene, film, &path, &hit, &point, &closures));
    goes_on = closures_albedo(&closures) > 0.0f;
    LightSample light;
    ShadowPath shadow;
    if (goes_on && connect_to_light(scene, &path, &point, &closures, &light, &shadow) &&
        shade_light(scene, &light, &shadow)) {
      store_shadow(scene, shadow_slot(scene, shadows, capacity, atomic_inc(&counters->shadows)),
                   &shadow);
    }
    goes_on = goes_on && bounce(scene, &path, &hit, &point, &closures);
  }
  if (goes_on || path_starts_over(scene, &path)) {
    store_path(scene, slot_in(next_paths, capacity, atomic_inc(&counters->survivors)), &path);
  } else {
    film_count_sample(film, path.pixel);
  }
}
