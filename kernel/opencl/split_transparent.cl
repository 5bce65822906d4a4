// Split kernel: the shadow rays that met only transparent surfaces.
#include "kernel/integrator/shadow.h"
#include "kernel/opencl/accumulate.h"
#include "kernel/opencl/state.h"

KERNEL_ENTRY(GROUP_SIZE) split_transparent(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  if (get_global_id(0) < counters->transparent) {
    const ShadowPath shadow =
        load_shadow(scene, slot_in(shadows, capacity, order[get_global_id(0)]));
    const float3 light = light_through_surfaces(scene, &shadow);
    film_add_combined(batch, film, shadow.pixel, with_w(light, 0.0f));
  }
}
