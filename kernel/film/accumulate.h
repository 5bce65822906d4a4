// Adding to a batch's result: under OpenCL, from many threads at once.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

#ifdef __OPENCL_C_VERSION__
typedef size_t Offset;
#else
using Offset = std::size_t;
#endif

// The result for some pixels that follow one another.
typedef struct {
  GLOBAL float *values;
  uint first_pixel;
  uint pixel_count;
} FilmView;

KERNEL_FN void add_atomically(GLOBAL float *sum, float value) {
#if defined(KERNEL_NVIDIA)
  asm volatile("red.global.add.f32 [%0], %1;" ::"l"(sum), "f"(value));
#elif defined(__OPENCL_C_VERSION__)
  // OpenCL 1.2 has no float atomics. Take the sum out, add to it and put it back; whatever another
  // thread left there meanwhile comes out in exchange, and is added in the next round.
  while (value != 0.0f) {
    value = atomic_xchg(sum, atomic_xchg(sum, 0.0f) + value);
  }
#else
  *sum += value;
#endif
}

// Puts `id` in a free place. Returns whether it is there now.
KERNEL_FN bool claim_atomically(GLOBAL float *place, float id) {
#ifdef __OPENCL_C_VERSION__
  const uint before = atomic_cmpxchg((volatile GLOBAL uint *)place, 0U, as_uint(id));
  return before == 0 || before == as_uint(id);
#else
  *place = *place == 0.0f ? id : *place;
  return *place == id;
#endif
}

KERNEL_FN GLOBAL float *film_pixel(FilmView film, uint start, uint channels, uint pixel) {
  return film.values + (Offset)start * film.pixel_count +
         (Offset)(pixel - film.first_pixel) * channels;
}

KERNEL_FN void add_three(GLOBAL float *sums, float3 value) {
  if (!is_zero(value)) {
    add_atomically(sums, value.x);
    add_atomically(sums + 1, value.y);
    add_atomically(sums + 2, value.z);
  }
}

KERNEL_FN void film_add_four(FilmView film, uint start, uint pixel, float4 value) {
  GLOBAL float *sums = film_pixel(film, start, 4, pixel);
  add_three(sums, xyz(value));
  if (value.w != 0.0f) {
    add_atomically(sums + 3, value.w);
  }
}

KERNEL_FN void film_add_combined(FilmView film, uint pixel, float4 value) {
  film_add_four(film, COMBINED_START, pixel, value);
}

// A sample counts when its path ends, so a path that a driver loses shows in the counts.
KERNEL_FN void film_count_sample(FilmView film, uint pixel) {
  add_atomically(film_pixel(film, SAMPLE_COUNT_START, 1, pixel), 1.0f);
}

KERNEL_FN bool film_has(const SceneView *scene, uint pass) {
  return scene->constants->film.starts[pass] != NO_INDEX;
}

// One of FILM_*.
KERNEL_FN bool film_option(const SceneView *scene, uint option) {
  return HAS_FEATURE(scene, RARE_PASSES) && (scene->constants->film.options & option) != 0;
}

// Beyond this, the sum of a batch could overflow.
#define LARGEST_PASS_VALUE 1e30f

// A NaN or an infinity is dropped.
KERNEL_FN float3 fit_for_pass(float3 value) {
  return all_finite(value)
             ? fmin(fmax(value, splat3(-LARGEST_PASS_VALUE)), splat3(LARGEST_PASS_VALUE))
             : splat3(0.0f);
}

// These three do nothing if the film lacks the pass.
KERNEL_FN void film_add_number(const SceneView *scene, FilmView film, uint pass, uint pixel,
                               float value) {
  if (film_has(scene, pass) && is_finite(value)) {
    add_atomically(film_pixel(film, scene->constants->film.starts[pass], 1, pixel), value);
  }
}

KERNEL_FN void film_add_vector(const SceneView *scene, FilmView film, uint pass, uint pixel,
                               float3 value) {
  if (film_has(scene, pass)) {
    add_three(film_pixel(film, scene->constants->film.starts[pass], 3, pixel), fit_for_pass(value));
  }
}

// For the passes of the first sample, whose one path is the pixel's only writer.
KERNEL_FN void film_set_number(const SceneView *scene, FilmView film, uint pass, uint pixel,
                               float value) {
  if (film_has(scene, pass) && is_finite(value)) {
    *film_pixel(film, scene->constants->film.starts[pass], 1, pixel) = value;
  }
}

KERNEL_FN void film_set_surface(const SceneView *scene, FilmView film, uint pixel, float depth,
                                float3 position, float object_index, float material_index) {
  film_set_number(scene, film, PASS_DEPTH, pixel, depth);
  film_set_number(scene, film, PASS_OBJECT_INDEX, pixel, object_index);
  film_set_number(scene, film, PASS_MATERIAL_INDEX, pixel, material_index);
  if (film_has(scene, PASS_POSITION)) {
    GLOBAL float *place = film_pixel(film, scene->constants->film.starts[PASS_POSITION], 3, pixel);
    const float3 fit = fit_for_pass(position);
    place[0] = fit.x;
    place[1] = fit.y;
    place[2] = fit.z;
  }
}

// An id that finds no free pair is dropped.
KERNEL_FN void film_add_id(const SceneView *scene, FilmView film, uint pass, uint pixel, uint id,
                           float weight) {
  if (film_has(scene, pass)) {
    const uint channels = 2 * scene->constants->film.matte_pairs;
    GLOBAL float *pairs = film_pixel(film, scene->constants->film.starts[pass], channels, pixel);
    for (uint i = 0; i < channels; i += 2) {
      if (claim_atomically(pairs + i, (float)id)) {
        add_atomically(pairs + i + 1, weight);
        break;
      }
    }
  }
}

KERNEL_END
