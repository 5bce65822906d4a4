// A compiled scene in host memory: all that a device is ever given.
#pragma once

#include "kernel/layout/scene_view.h"

#include <cstddef>
#include <span>
#include <vector>

namespace tandem::kernel {

#define DECLARE_ARRAY(type, name) std::vector<type> name;

struct FlatScene {
  KernelConstants constants{};
  std::vector<KernelTree> trees;
  uint placement = 0; // Changes whenever the trees or the objects may have.
  SCENE_ARRAY_LIST(DECLARE_ARRAY)
};

// Apart from the scene, because only some devices need it.
struct FlatBvh {
  BVH_ARRAY_LIST(DECLARE_ARRAY)
};

#undef DECLARE_ARRAY

// Valid until an array changes.
inline SceneView view_of(const FlatScene &scene, const FlatBvh &bvh = {}) {
#define IN_BVH(type, name) bvh.name.data(),
#define IN_SCENE(type, name) scene.name.data(),
  return {&scene.constants, BVH_ARRAY_LIST(IN_BVH) SCENE_ARRAY_LIST(IN_SCENE) nullptr};
#undef IN_BVH
#undef IN_SCENE
}

// The constants and then each array, in the order in which OpenCL kernels take them.
inline std::vector<std::span<const std::byte>> buffers_of(const FlatScene &scene,
                                                          const FlatBvh &bvh) {
#define IN_BVH(type, name) std::as_bytes(std::span(bvh.name)),
#define IN_SCENE(type, name) std::as_bytes(std::span(scene.name)),
  return {std::as_bytes(std::span(&scene.constants, 1)),
          BVH_ARRAY_LIST(IN_BVH) SCENE_ARRAY_LIST(IN_SCENE)};
#undef IN_BVH
#undef IN_SCENE
}

} // namespace tandem::kernel
