// Shadow catchers. A path that sees one is traced twice with the same random numbers, the second
// time with nothing else in the scene from there on. The shadow is the ratio of the two, and has no
// noise where other objects make no difference.
#pragma once

#include "kernel/bvh/visibility.h"
#include "kernel/integrator/record.h"

KERNEL_BEGIN

KERNEL_FN float3 world_behind(const SceneView *scene, const Path *path) {
  CONSTANT const KernelIntegrator *settings = &scene->constants->integrator;
  if (settings->transparent_background != 0 ||
      is_hidden(settings->world_hidden_from, path->ray.kind)) {
    return splat3(0.0f);
  }
  ShadingPoint point = point_in_world(scene, path->ray.direction);
  point.ray_kind = path->ray.kind;
  point.ray_length = FAR_AWAY;
  const KernelShader world = FETCH(scene, shaders, point.shader);
  return unpack3(world.constant_emission) + color_aside(scene, &point, world.emission_program);
}

KERNEL_FN void meet_catcher(const SceneView *scene, FilmView film, Path *path,
                            const ShadingPoint *point) {
  if ((path->flags & PATH_SEES_BACKGROUND) == 0 ||
      !object_has(scene, point, OBJECT_CATCHES_SHADOWS) ||
      object_has(scene, point, OBJECT_HOLDOUT)) {
    return;
  }
  path->flags &= ~(uint)PATH_SEES_BACKGROUND;
  if (path->shares.pass == NO_INDEX) {
    path->shares = all_light_to(PASS_CATCHER_BARE);
    path->ray.kind |= RAY_BARE;
    return;
  }
  path->shares = all_light_to(PASS_CATCHER_LIT);
  film_add_four(film, scene->constants->film.starts[PASS_CATCHER_BACKDROP], path->pixel,
                with_w(fit_for_pass(path->throughput * world_behind(scene, path)),
                       average(path->throughput)));
}

KERNEL_END
