// Adding to the film from many threads at once.
#pragma once

#include "kernel/film/passes.h"
#include "kernel/layout/constants.h"

KERNEL_FN void add_atomically(__global float *sum, float value) {
#ifdef KERNEL_NVIDIA
  asm volatile("red.global.add.f32 [%0], %1;" ::"l"(sum), "f"(value));
#else
  // OpenCL 1.2 has no float atomics. Take the sum out, add to it and put it back; whatever another
  // thread left there meanwhile comes out in exchange, and is added in the next round.
  while (value != 0.0f) {
    value = atomic_xchg(sum, atomic_xchg(sum, 0.0f) + value);
  }
#endif
}

KERNEL_FN __global float *film_pixel(KernelBatch batch, __global float *film, uint pass,
                                     uint channels, uint pixel) {
  return film + (size_t)pass * batch.pixel_count + (size_t)(pixel - batch.first_pixel) * channels;
}

KERNEL_FN void film_add_combined(KernelBatch batch, __global float *film, uint pixel,
                                 float4 value) {
  __global float *sum = film_pixel(batch, film, PASS_COMBINED, 4, pixel);
  if (!is_zero(value.xyz)) {
    add_atomically(sum, value.x);
    add_atomically(sum + 1, value.y);
    add_atomically(sum + 2, value.z);
  }
  if (value.w != 0.0f) {
    add_atomically(sum + 3, value.w);
  }
}

// A sample counts when its path ends, so a path that a driver loses shows in the counts.
KERNEL_FN void film_count_sample(KernelBatch batch, __global float *film, uint pixel) {
  add_atomically(film_pixel(batch, film, PASS_SAMPLE_COUNT, 1, pixel), 1.0f);
}
