// Which frames repay a pre-pass. The survey may cost a tenth of the frame's paths. Only the whole
// frame's size and samples count, so its regions, sample ranges and devices all agree.
#pragma once

#include "scene/evaluate/evaluated_scene.h"

namespace tandem::scene {

inline double paths_in_frame(const EvaluatedScene &scene) {
  return static_cast<double>(scene.camera.width) * scene.camera.height * scene.integrator.samples;
}

// It traces 8,192 paths, and the brightest of them twice. What it finds changes the picture and not
// only the noise, so it may cost as much as the frame.
inline bool repays_clamp_probe(const EvaluatedScene &scene) {
  return paths_in_frame(scene) > 1 << 13;
}

// It traces about 100,000 rays, as 25,000 paths would.
inline bool repays_survey(const EvaluatedScene &scene) {
  return paths_in_frame(scene) >= 1 << 18;
}

} // namespace tandem::scene
