// Split kernel: the shadow rays that run through transparent surfaces or volumes.
#include "kernel/integrator/shadow.h"
#include "kernel/opencl/state.h"

KERNEL_ENTRY(GROUP_SIZE) split_transparent(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  if (get_global_id(0) < counters->transparent) {
    const uint entry = order[get_global_id(0)];
    ShadowPath shadow;
    load_shadow(scene, shadow_slot(scene, shadows, capacity, entry & ~SHADOW_MET_SURFACE), &shadow);
    const bool met_surface = !HAS_FEATURE(scene, VOLUMES) || (entry & SHADOW_MET_SURFACE) != 0;
    const float3 light = light_through_surfaces(scene, &shadow, met_surface);
    film_add_combined(film, shadow.pixel,
                      with_w(share_sampled_light(scene, film, &shadow, light), 0.0f));
  }
}
