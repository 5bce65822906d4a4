// How the host learns which shaders a path runs, and where they look into textures. It is told only
// in a scene with FEATURE_TEXTURE_TILES.
#pragma once

#include "kernel/geometry/shading_point.h"

KERNEL_BEGIN

#ifdef __OPENCL_C_VERSION__

#define note_program(scene, point, program)
#define note_lookup(scene, texture, u, v, extension)

#else

struct ShaderWatcher {
  ShaderWatcher() = default;
  ShaderWatcher(const ShaderWatcher &) = delete;
  ShaderWatcher &operator=(const ShaderWatcher &) = delete;
  virtual ~ShaderWatcher() = default;

  virtual void runs(const ShadingPoint &point, uint program) = 0;
  virtual void looks_up(uint texture, float u, float v, uint extension) = 0;
};

KERNEL_FN void note_program(const SceneView *scene, const ShadingPoint *point, uint program) {
  if (HAS_FEATURE(scene, TEXTURE_TILES) && scene->watcher != nullptr) {
    scene->watcher->runs(*point, program);
  }
}

KERNEL_FN void note_lookup(const SceneView *scene, uint texture, float u, float v, uint extension) {
  if (HAS_FEATURE(scene, TEXTURE_TILES) && scene->watcher != nullptr) {
    scene->watcher->looks_up(texture, u, v, extension);
  }
}

#endif

KERNEL_END
