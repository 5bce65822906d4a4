// The split kernel's step at a surface: the shader, the light sample and the bounce together, so
// that closures never leave the thread. Each queue of surfaces has a program of its own, which is
// this step with the features that the queue can meet.
#pragma once

#include "kernel/integrator/ambient.h"
#include "kernel/integrator/linked_lamps.h"
#include "kernel/integrator/scatter.h"
#include "kernel/integrator/shade_surface.h"
#include "kernel/opencl/wavefront.h"

// Keeps the compiler from reusing what it has read by this index, which is at `entry`.
KERNEL_FN uint as_if_unknown(uint index, volatile __global const uint *entry) {
#ifdef KERNEL_NVIDIA
  asm volatile("" : "+r"(index));
  return index;
#else
  return *entry;
#endif
}

KERNEL_FN void load_arrival(const SceneView *scene, Wavefront front, uint index, Path *path,
                            Hit *hit) {
  *hit = load_hit(scene, slot_in(front.hits, front.capacity, index));
  load_path(scene, slot_in(front.paths, front.capacity, index), path);
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, path)) {
    come_out_of_surface(path, hit);
  }
}

// A path that goes under the surface stays in its slot, for split_subsurface.
KERNEL_FN void leave_surface(const SceneView *scene, FilmView film, Wavefront front,
                             __global uint *entry, Path *path, bool goes_on, bool goes_under) {
  if (HAS_FEATURE(scene, SUBSURFACE) && goes_under) {
    store_path(scene, slot_in(front.paths, front.capacity, *entry), path);
    *entry |= GOES_UNDER;
    return;
  }
  if (HAS_FEATURE(scene, LINKS) && goes_on) {
    ShadowPath linked;
    if (linked_lamp_ray(scene, path, &linked)) {
      queue_shadow(scene, front, &linked);
    }
  }
  pass_on(scene, film, front, path, goes_on);
}

KERNEL_FN void shade_queue(const SceneView *scene, FilmView film, Wavefront front,
                           __global uint *order, uint queue) {
  const uint place = place_in_queues(front.counters, order, front.capacity, queue, queue);
  if (place == NO_INDEX) {
    return;
  }
  const uint index = order[place];
  Path path;
  Hit hit;
  load_arrival(scene, front, index, &path, &hit);
  film_add_combined(film, path.pixel, with_w(pass_lamps(scene, film, &path, &hit), 0.0f));
  ShadingPoint point;
  Closures closures;
  run_shader(scene, &path, &hit, &point, &closures);
  // Reading these again costs less than spilling them while the shader runs.
  load_arrival(scene, front, as_if_unknown(index, order + place), &path, &hit);
  film_add_combined(film, path.pixel, shade_surface(scene, film, &path, &hit, &point, &closures));
  if (HAS_FEATURE(scene, AMBIENT)) {
    ShadowPath ambient;
    if (ambient_ray(scene, &path, &point, &closures, &ambient)) {
      queue_shadow(scene, front, &ambient);
    }
  }

  // The bounce is stored before the light is sampled, which leaves more registers for that.
  const bool scatters = closures_albedo(&closures) > 0.0f;
  Path next = path;
  bool goes_on = false;
  bool goes_under = false;
  if (scatters) {
    const BsdfSample sample = sample_bounce(scene, &next, &point, &closures);
    if (HAS_FEATURE(scene, SUBSURFACE) && sample.kind == SCATTER_SUBSURFACE) {
      store_entry(slot_in(front.hits, front.capacity, index),
                  &closures.subsurface[LOBE_INDEX(sample.lobe)], point.normal);
      goes_under = true;
    }
    goes_on = !goes_under && follow_bounce(scene, &next, &hit, &point, &closures, &sample);
  }
  if (!HAS_FEATURE(scene, CAUSTICS)) {
    leave_surface(scene, film, front, order + place, &next, goes_on, goes_under);
  }
  LightSample light;
  ShadowPath shadow;
  if (scatters && connect_to_light(scene, &path, &point, &closures, &light, &shadow) &&
      shade_light(scene, &light, &shadow)) {
    queue_shadow(scene, front, &shadow);
  }
  // But a refracted light sample tells the path something.
  if (HAS_FEATURE(scene, CAUSTICS)) {
    next.flags = (next.flags & ~(uint)PATH_STAYS_SHARP) | (path.flags & PATH_STAYS_SHARP);
    leave_surface(scene, film, front, order + place, &next, goes_on, goes_under);
  }
}
