// The clamp on single contributions, which trades bias for fewer fireflies, and what else a
// contribution must pass before it reaches the film.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

// Light is direct if it bounced at most once. A NaN or an infinity is dropped.
KERNEL_FN float3 clamp_light(const SceneView *scene, float3 light, bool indirect) {
  CONSTANT const KernelIntegrator *integrator = &scene->constants->integrator;
  const float limit = indirect ? integrator->clamp_indirect : integrator->clamp_direct;
  const float sum = fabs(light.x) + fabs(light.y) + fabs(light.z);
  if (!is_finite(sum)) {
    return splat3(0.0f);
  }
  return sum > limit ? light * (limit / sum) : light;
}

KERNEL_END
