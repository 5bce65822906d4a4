// The width of a pixel's beam along a path, over which bump measures slopes.
#pragma once

#include "kernel/camera/camera.h"
#include "kernel/closure/lobe.h"
#include "kernel/integrator/path.h"

KERNEL_BEGIN

// A path's `beam_blur` is the root of an angle, in so many steps.
#define BEAM_BLUR_STEPS 1023.0f

KERNEL_FN float beam_angle(const SceneView *scene, const Path *path) {
  return fmax(pixel_angle(scene, path->pixel), square((float)path->beam_blur / BEAM_BLUR_STEPS));
}

// At `distance` along the path's ray.
KERNEL_FN float beam_width(const SceneView *scene, const Path *path, float distance) {
  return width_at_camera(scene) + path->beam_growth + beam_angle(scene, path) * distance;
}

// For a path whose next ray starts at `distance` along this one.
KERNEL_FN void advance_beam(const SceneView *scene, Path *path, float distance) {
  if (HAS_FEATURE(scene, BEAMS)) {
    path->beam_growth += beam_angle(scene, path) * distance;
  }
}

// After a bounce its angle is at least the lobe's alpha. Cycles takes a mean over the lobes that
// could have given the direction; this takes the one that did.
KERNEL_FN void widen_beam(const SceneView *scene, Path *path, const BsdfSample *sample) {
  if (HAS_FEATURE(scene, BEAMS) && !sample->singular) {
    const float angle = fmin(sample->alpha, 1.0f) * scene->constants->integrator.beam_widening;
    path->beam_blur = max(path->beam_blur, (uint)(sqrt(angle) * BEAM_BLUR_STEPS));
  }
}

KERNEL_END
