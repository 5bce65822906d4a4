// What the split kernel's steps do with a path that they have dealt with. The split kernel is a
// wavefront path tracer: Laine, Karras and Aila 2013, "Megakernels Considered Harmful".
#pragma once

#include "kernel/integrator/start.h"
#include "kernel/opencl/state.h"

typedef struct {
  uint capacity;
  __global WavefrontCounters *counters;
  __global float4 *paths;
  __global float4 *next_paths;
  __global float4 *hits;
  __global float4 *shadows;
} Wavefront;

#define DECLARE_WAVEFRONT(name)                                                                    \
  const Wavefront name = {capacity, counters, paths, next_paths, hits, shadows}

KERNEL_FN void queue_shadow(const SceneView *scene, Wavefront front, const ShadowPath *shadow) {
  const uint index = atomic_inc(&front.counters->shadows);
  store_shadow(scene, shadow_slot(scene, front.shadows, front.capacity, index), shadow);
}

// Puts the path into the next iteration's pool, or counts its sample. One that is to start over
// is left to split_restart, so that only one program holds the camera.
KERNEL_FN void pass_on(const SceneView *scene, FilmView film, Wavefront front, Path *path,
                       bool goes_on) {
  if (!goes_on && !path_must_start_over(scene, path)) {
    film_count_sample(film, path->pixel);
    return;
  }
  path->flags |= goes_on ? 0 : PATH_STARTS_OVER;
  const uint index = atomic_inc(&front.counters->survivors);
  store_path(scene, slot_in(front.next_paths, front.capacity, index), path);
}
