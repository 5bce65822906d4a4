// The texels of a bake, and where their object is in the flat arrays.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/evaluate/evaluated_scene.h"
#include "util/log.h"

namespace tandem::scene {

class BakeCompiler {
public:
  // After the geometry and the camera. Throws util::InputError if the bake does not fit the scene.
  void update(const EvaluatedScene &scene, kernel::FlatScene &flat, util::Log &log);

private:
  CachedWork texel_work_;
  CachedWork target_work_;
  kernel::uint triangles_used_ = 0; // One past the highest.
  kernel::KernelBake constants_{};
};

} // namespace tandem::scene
