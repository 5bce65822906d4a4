// The split kernel's step at a surface: the shader, the light sample and the bounce together, so
// that closures never leave the thread. Each queue of surfaces has a program of its own, which is
// this step with the features that the queue can meet.
#pragma once

#include "kernel/integrator/ambient.h"
#include "kernel/integrator/linked_lamps.h"
#include "kernel/integrator/scatter.h"
#include "kernel/integrator/shade_surface.h"
#include "kernel/opencl/wavefront.h"

// Does the entry of `order` that is this thread's, if it is in `queue`.
KERNEL_FN void shade_queue(const SceneView *scene, FilmView film, Wavefront front,
                           __global uint *order, uint queue) {
  if (get_global_id(0) >= front.counters->paths) {
    return;
  }
  const uint entry = order[get_global_id(0)];
  if (queue_of(entry) != queue) {
    return;
  }
  const Slot path_slot = slot_in(front.paths, front.capacity, entry & QUEUE_INDEX_MASK);
  const Slot hit_slot = slot_in(front.hits, front.capacity, path_slot.index);
  const Hit hit = load_hit(scene, hit_slot);
  if (HAS_FEATURE(scene, VOLUMES) && hit.t == HIT_NOT_REACHED) {
    return;
  }
  Path path;
  load_path(scene, path_slot, &path);
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, &path)) {
    come_out_of_surface(&path, &hit);
  }
  ShadingPoint point;
  Closures closures;
  film_add_combined(film, path.pixel, shade_surface(scene, film, &path, &hit, &point, &closures));
  if (HAS_FEATURE(scene, AMBIENT)) {
    ShadowPath ambient;
    if (ambient_ray(scene, &path, &point, &closures, &ambient)) {
      queue_shadow(scene, front, &ambient);
    }
  }
  bool goes_on = closures_albedo(&closures) > 0.0f;
  LightSample light;
  ShadowPath shadow;
  if (goes_on && connect_to_light(scene, &path, &point, &closures, &light, &shadow) &&
      shade_light(scene, &light, &shadow)) {
    queue_shadow(scene, front, &shadow);
  }
  if (goes_on) {
    const BsdfSample sample = sample_bounce(scene, &path, &point, &closures);
    if (HAS_FEATURE(scene, SUBSURFACE) && sample.kind == SCATTER_SUBSURFACE) {
      store_path(scene, path_slot, &path);
      store_entry(hit_slot, &closures.subsurface[LOBE_INDEX(sample.lobe)], point.normal);
      order[get_global_id(0)] = queue_entry(QUEUE_ENTRY, path_slot.index);
      return;
    }
    goes_on = follow_bounce(scene, &path, &hit, &point, &closures, &sample);
  }
  if (HAS_FEATURE(scene, LINKS) && goes_on) {
    ShadowPath linked;
    if (linked_lamp_ray(scene, &path, &linked)) {
      queue_shadow(scene, front, &linked);
    }
  }
  pass_on(scene, film, front, &path, goes_on);
}
