// Which passes get the light of a path. That depends on how it first scattered.
#pragma once

#include "kernel/film/accumulate.h"
#include "kernel/geometry/links.h"

KERNEL_BEGIN

// Pass it by pointer. NVIDIA's compiler (drivers 535 and 580) may loop for ever over a struct that
// one branch builds field by field, and that is only ever read whole after the branches meet.
typedef struct {
  float3 diffuse;
  // Gets the rest. It is PASS_EMISSION until the path scatters, then a direct pass or a shadow
  // catcher's. With NO_INDEX the light is dropped. For PASS_AMBIENT_OCCLUSION, see ambient_ray().
  uint pass;
} LightShares;

KERNEL_FN LightShares all_light_to(uint pass) {
  const LightShares shares = {splat3(0.0f), pass};
  return shares;
}

// For light that the combined pass gets too.
KERNEL_FN void add_to_light_group(const SceneView *scene, FilmView film, uint pixel,
                                  const LightShares *shares, uint emitter, float3 light) {
  if (HAS_FEATURE(scene, LINKS) && shares->pass < PASS_CATCHER_LIT &&
      light_group_of(scene, emitter) != NO_INDEX) {
    const uint start = scene->constants->film.starts[PASS_AOV] + 4 * light_group_of(scene, emitter);
    add_three(film_pixel(film, start, 4, pixel), fit_for_pass(light));
  }
}

// Returns what the combined pass gains.
KERNEL_FN float3 share_light(const SceneView *scene, FilmView film, uint pixel,
                             const LightShares *shares, float3 light, bool indirect) {
  if (HAS_FEATURE(scene, LIGHT_PASSES) && !is_zero(light)) {
    if (shares->pass == NO_INDEX) {
      return splat3(0.0f);
    }
    const bool is_caught = shares->pass >= PASS_CATCHER_LIT;
    const uint later = indirect && !is_caught ? 1 : 0;
    film_add_vector(scene, film, PASS_DIFFUSE_DIRECT + later, pixel, light * shares->diffuse);
    film_add_vector(scene, film, shares->pass + later, pixel, light * (1.0f - shares->diffuse));
    return is_caught ? splat3(0.0f) : light;
  }
  return light;
}

KERNEL_END
