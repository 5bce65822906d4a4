// Tabulated distributions, sampled by inverting their CDF. The map from number to outcome is
// monotonic, so strata survive it, and a guide table (Chen and Asau 1974) leaves about one step of
// search.
#pragma once

#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

typedef struct {
  uint outcome;
  float probability;
  float remainder; // Where in the outcome's share the number fell, in [0, 1).
} DistributionSample;

KERNEL_FN float distribution_probability(const SceneView *scene, uint start, uint outcome) {
  return FETCH(scene, distributions, start + outcome + 1).below -
         FETCH(scene, distributions, start + outcome).below;
}

KERNEL_FN DistributionSample distribution_sample(const SceneView *scene, uint start, uint count,
                                                 float number) {
  const uint cell = min((uint)(number * (float)count), count - 1);
  uint first = FETCH(scene, distributions, start + cell).guide;
  uint last = FETCH(scene, distributions, start + cell + 1).guide;
  while (first < last) {
    const uint middle = (first + last + 1) / 2;
    if (FETCH(scene, distributions, start + middle).below <= number) {
      first = middle;
    } else {
      last = middle - 1;
    }
  }
  const float below = FETCH(scene, distributions, start + first).below;
  DistributionSample sample;
  sample.outcome = first;
  sample.probability = distribution_probability(scene, start, first);
  sample.remainder = clamp(safe_divide(number - below, sample.probability), 0.0f, BELOW_ONE);
  return sample;
}

KERNEL_END
