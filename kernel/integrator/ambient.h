// Step: ambient occlusion at a surface (Zhukov, Iones and Kronin 1998, "An Ambient Light
// Illumination Model"), for its pass and for the Fast GI that adds it to the picture. The Fast GI
// that replaces bounces is in count.h.
#pragma once

#include "kernel/camera/texel.h"
#include "kernel/closure/closures.h"
#include "kernel/integrator/connect.h"

KERNEL_BEGIN

// Returns whether there is a ray to trace. The pass gets its light unless it is indirect, and the
// picture gets that times its diffuse share.
KERNEL_FN bool ambient_ray(const SceneView *scene, const Path *path, const ShadingPoint *point,
                           const Closures *closures, ShadowPath *shadow) {
  CONSTANT const KernelIntegrator *settings = &scene->constants->integrator;
  float3 albedo = splat3(0.0f);
  float3 normal = splat3(0.0f);
  FOR_EACH_LOBE (i, closures->diffuse_count) {
    const DiffuseLobe *lobe = &closures->diffuse[LOBE_INDEX(i)];
    if (lobe->kind < LOBE_GLOSSY_TOON) {
      albedo += lobe->color;
      normal +=
          lobe->normal * (lobe->kind == LOBE_TRANSLUCENT ? -1.0f : 1.0f) * average(lobe->color);
    }
  }
  const uint pass = path->shares.pass;
  const float3 added = albedo * (pass < PASS_CATCHER_LIT ? settings->ambient_added : 0.0f);
  const bool is_seen = (path->ray.kind & RAY_CAMERA) != 0 && pass <= PASS_CATCHER_LIT &&
                       film_has(scene, PASS_AMBIENT_OCCLUSION);
  if ((!is_seen && is_zero(added)) || !is_primitive(point->primitive) ||
      closures->holdout >= 1.0f) {
    return false;
  }
  const float3 random = path_random(scene, path, RANDOM_AMBIENT);
  const float3 direction =
      sample_cosine_hemisphere(normalize_or(normal, point->normal), random.x, random.y);
  shadow->ray = spawn_shadow_ray(scene, point, direction);
  shadow->ray.t_max = settings->ambient_distance;
  branch_shadow(path, NO_INDEX, shadow);
  shadow->light = path->throughput * saturate3(1.0f - closures_transparency(scene, closures));
  if (HAS_FEATURE(scene, BAKE) && is_texel(scene, path->pixel)) {
    shadow->light *= 1.0f - closures->holdout; // Its transparency has become that.
  }
  shadow->indirect = (path->ray.kind & RAY_CAMERA) == 0;
  shadow->seed = path_seed(scene, path, SEED_AMBIENT);
  shadow->shares.diffuse = added;
  shadow->shares.pass = PASS_AMBIENT_OCCLUSION;
  return !is_zero(shadow->light) && all_finite(shadow->ray.origin + direction);
}

KERNEL_END
