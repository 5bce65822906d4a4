// A compiled scene in host memory: all that a device is ever given.
#pragma once

#include "kernel/host/bounds.h"
#include "kernel/host/write_log.h"
#include "kernel/layout/scene_view.h"

#include <cstddef>
#include <span>
#include <vector>

namespace tandem::kernel {

// A run of primitives that gets a bottom-level BVH (BLAS) of its own. Tree 0 holds everything
// merged, and may be empty.
struct KernelTree {
  uint first_triangle = 0;
  uint triangle_count = 0;
  Revision revision = 0; // Changes when its BVH must be built again.
  Bounds bounds;         // Not of tree 0.
  // Some triangles have left it since it was built: see is_retired().
  bool has_retired = false;
  KernelGeometry geometry{}; // Not of tree 0.

  // Whether it is triangles that keep their shape.
  [[nodiscard]] bool is_plain() const {
    return geometry.kind == GEOMETRY_TRIANGLES && geometry.steps == 0;
  }
};

// A triangle that is taken out of the merged tree shrinks to a point, so that the tree can stay.
inline bool is_retired(const KernelTriangle &triangle) {
  return triangle.a == triangle.b && triangle.a == triangle.c;
}

inline bool is_retired(const KernelPart &part) {
  return part.first_binding == NO_INDEX;
}

#define DECLARE_ARRAY(type, name) std::vector<type> name;
#define DECLARE_LOG(type, name) WriteLog name;

// Whoever writes to an array notes that in the log of the same name.
struct FlatScene {
  KernelConstants constants{};
  std::vector<KernelTree> trees;
  Revision placement = 0; // Changes when the top-level BVH (TLAS) must be built again.
  // Where each of the scene's objects starts in `objects`, and then where its lights do.
  std::vector<uint> first_objects;
  SCENE_ARRAY_LIST(DECLARE_ARRAY)
  struct {
    SCENE_ARRAY_LIST(DECLARE_LOG)
  } written;

  // Triangles, points and segments, each once however often it is placed.
  [[nodiscard]] std::size_t primitive_count() const {
    std::size_t count = triangles.size();
    for (const KernelTree &tree : trees) {
      count += tree.geometry.kind != GEOMETRY_TRIANGLES ? tree.geometry.count : 0;
    }
    return count;
  }

  // The index in the scene of the object that one of `objects` is an instance of.
  [[nodiscard]] uint owner_of(uint object) const {
    return static_cast<uint>(std::ranges::upper_bound(first_objects, object) -
                             first_objects.begin() - 1);
  }
};

// Apart from the scene, because only some devices need it.
struct FlatBvh {
  BVH_ARRAY_LIST(DECLARE_ARRAY)
  struct {
    BVH_ARRAY_LIST(DECLARE_LOG)
  } written;
};

#undef DECLARE_ARRAY
#undef DECLARE_LOG

// Valid until an array changes.
inline SceneView view_of(const FlatScene &scene, const FlatBvh &bvh = {}) {
#define IN_BVH(type, name) bvh.name.data(),
#define IN_SCENE(type, name) scene.name.data(),
  return {&scene.constants, BVH_ARRAY_LIST(IN_BVH) SCENE_ARRAY_LIST(IN_SCENE) nullptr, nullptr};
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
