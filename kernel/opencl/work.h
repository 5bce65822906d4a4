// The order in which a batch's paths are started.
#pragma once

#include "kernel/integrator/start.h"

// All samples of this many pixels are started before the next pixels, so that paths in flight share
// much of the scene. Without float atomics it matters more that few of them share a pixel.
#ifdef KERNEL_NVIDIA
#define PIXELS_PER_CHUNK 4096U
#else
#define PIXELS_PER_CHUNK 65536U
#endif

// Work items count from zero to active_count * sample_count.
KERNEL_FN void start_work_item(const SceneView *scene, KernelBatch batch,
                               __global const uint *active_pixels, uint item, Path *path) {
  const uint chunk_start = item / batch.sample_count / PIXELS_PER_CHUNK * PIXELS_PER_CHUNK;
  const uint chunk_size = min(PIXELS_PER_CHUNK, batch.active_count - chunk_start);
  const uint within = item - chunk_start * batch.sample_count;
  const uint sample = within / chunk_size;
  const uint pixel = active_pixels[chunk_start + within - sample * chunk_size];
  start_path(scene, pixel, batch.first_sample + sample, path);
}
