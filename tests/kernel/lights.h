// Light sampling, for tests.
#pragma once

#include "kernel/light/sample.h"

namespace tandem::test {

inline kernel::LightSample sample_light(const kernel::SceneView *scene, kernel::Receiver receiver,
                                        kernel::uint bounce, kernel::float3 random) {
  kernel::LightSample sample;
  light_sample(scene, receiver, bounce, random, &sample);
  return sample;
}

} // namespace tandem::test
