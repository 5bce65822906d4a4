// How wide a camera's pixel is at a place in the world, which is what dicing goes by.
#pragma once

#include "kernel/layout/camera.h"
#include "scene/model/camera.h"

namespace tandem::scene {

class PixelWidth {
public:
  // Outside the view, each step away from it counts `offscreen_scale` times.
  PixelWidth(const Camera &camera, float offscreen_scale);

  [[nodiscard]] float at(Vector3 place) const;

private:
  kernel::KernelCamera camera_;
  float offscreen_scale_;
};

} // namespace tandem::scene
