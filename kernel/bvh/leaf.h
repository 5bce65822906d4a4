// The triangles in the BVH's leaves.
#pragma once

#include "kernel/geometry/primitive.h"

KERNEL_BEGIN

KERNEL_FN KernelBvhTriangle gather_leaf_triangle(const SceneView *scene, uint entry) {
  const uint index = entry & ~BVH_ENTRY_LAST;
  const KernelTriangle triangle = FETCH(scene, triangles, index);
  const bool transparent =
      (FETCH(scene, parts, triangle.part).flags & PART_TRANSPARENT_SHADOW) != 0;
  const uint flags =
      (entry != index ? BVH_TRIANGLE_LAST : 0) | (transparent ? BVH_TRIANGLE_TRANSPARENT : 0);
  KernelBvhTriangle leaf;
  leaf.a = with_w(unpack3(FETCH(scene, vertices, triangle.a).position), as_float(index));
  leaf.b = with_w(unpack3(FETCH(scene, vertices, triangle.b).position), as_float(flags));
  leaf.c = with_w(unpack3(FETCH(scene, vertices, triangle.c).position), 0.0f);
  return leaf;
}

KERNEL_FN KernelBvhTriangle leaf_triangle(const SceneView *scene, uint index) {
#ifdef __OPENCL_C_VERSION__
  return FETCH(scene, bvh_triangles, index);
#else
  return gather_leaf_triangle(scene, FETCH(scene, bvh_triangles, index));
#endif
}

KERNEL_END
