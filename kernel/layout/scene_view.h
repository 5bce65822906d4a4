// The table of flat arrays, and how kernel code reaches them.
#pragma once

#include "kernel/layout/bvh.h"
#include "kernel/layout/constants.h"
#include "kernel/layout/features.h"
#include "kernel/layout/geometry.h"
#include "kernel/layout/grid.h"
#include "kernel/layout/light.h"
#include "kernel/layout/ray_kind.h"
#include "kernel/layout/shading.h"

// X(element type, name)
#define BVH_ARRAY_LIST(X)                                                                          \
  X(KernelBvhNode, bvh_nodes)                                                                      \
  X(BvhLeafEntry, bvh_triangles)                                                                   \
  X(uint, bvh_items)                                                                               \
  X(uint, bvh_roots) /* The link to each tree's root. */

#define SCENE_ARRAY_LIST(X)                                                                        \
  X(KernelVertex, vertices)                                                                        \
  X(KernelTriangle, triangles)                                                                     \
  X(KernelSegment, segments)                                                                       \
  X(KernelGeometry, geometries) /* For each tree, or none if all are plain. */                     \
  X(KernelPart, parts)                                                                             \
  X(KernelObject, objects)                                                                         \
  X(KernelLinks, object_links) /* Only with FEATURE_LINKS. */                                      \
  X(Transform, motions)                                                                            \
  X(KernelAttributeBinding, attribute_bindings)                                                    \
  X(float, attribute_values)                                                                       \
  X(float4, object_values)                                                                         \
  X(KernelTexel, texels)                                                                           \
  X(KernelShader, shaders)                                                                         \
  X(uint, svm_words)                                                                               \
  X(KernelTexture, textures)                                                                       \
  X(uint, texture_words)                                                                           \
  X(float, ggx_tables)                                                                             \
  X(float, tables) /* Ramps, curves, profiles and the like. */                                     \
  X(KernelVolume, volumes)                                                                         \
  X(uint, grid_words)                                                                              \
  X(KernelLightNode, light_nodes)                                                                  \
  X(uint, light_words)                                                                             \
  X(KernelLamp, lamps)                                                                             \
  X(KernelLampNode, lamp_nodes)                                                                    \
  X(KernelMeshLight, mesh_lights)                                                                  \
  X(KernelDistributionEntry, distributions)

#define KERNEL_ARRAY_LIST(X) BVH_ARRAY_LIST(X) SCENE_ARRAY_LIST(X)

KERNEL_BEGIN

// Where a device cannot allocate an array whole, all arrays are laid end to end and cut into pages.
// Each page repeats the first PAGE_OVERLAP bytes of the next, so nothing that is read through one
// ADDRESS() is ever cut.
#define PAGE_OVERLAP 1024
#define PAGED_ARRAY_ALIGNMENT 64

typedef struct {
  uint page_shift;
#define DECLARE_START(type, name) uint name; /* In units of PAGED_ARRAY_ALIGNMENT. */
  KERNEL_ARRAY_LIST(DECLARE_START)
#undef DECLARE_START
} KernelPageTable;

// Every read of an array goes through ADDRESS() or FETCH(), which hide the paging.
#ifdef KERNEL_PAGES

typedef struct {
  CONSTANT const KernelConstants *constants;
  CONSTANT const KernelPageTable *table;
  // Not the array itself, which would keep the whole view in memory. Intel's compiler 1.0.12504
  // crashes where a pointer that a loop reads from there is carried round the loop.
  GLOBAL const uchar *const *pages;
} SceneView;

KERNEL_FN GLOBAL const void *paged_address(const SceneView *scene, uint start, ulong offset) {
  const ulong byte = (ulong)start * PAGED_ARRAY_ALIGNMENT + offset;
  const uint shift = scene->table->page_shift;
  return scene->pages[byte >> shift] + (byte & ((1UL << shift) - 1));
}

#define DECLARE_ELEMENT(type, name) typedef type ElementOf_##name;
KERNEL_ARRAY_LIST(DECLARE_ELEMENT)
#define ADDRESS(scene, array, index)                                                               \
  ((GLOBAL const ElementOf_##array *)paged_address(scene, (scene)->table->array,                   \
                                                   (ulong)(index) * sizeof(ElementOf_##array)))

#else

typedef struct {
  CONSTANT const KernelConstants *constants;
#define DECLARE_ARRAY(type, name) GLOBAL const type *name;
  KERNEL_ARRAY_LIST(DECLARE_ARRAY)
#undef DECLARE_ARRAY
#ifndef __OPENCL_C_VERSION__
  const struct HostTracer *tracer;
  struct ShaderWatcher *watcher; // Null, except in the survey of textures.
#endif
} SceneView;

#define ADDRESS(scene, array, index) ((scene)->array + (index))

#endif

#define FETCH(scene, array, index) (*ADDRESS(scene, array, index))

KERNEL_END
