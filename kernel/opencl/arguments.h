// The arguments that every OpenCL kernel starts with.
#pragma once

#include "kernel/layout/scene_view.h"

#ifdef KERNEL_PAGES

// clang-format off
#define FOUR_PAGES(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define SIXTEEN_PAGES(X, n) FOUR_PAGES(X, n##0) FOUR_PAGES(X, n##1) FOUR_PAGES(X, n##2) FOUR_PAGES(X, n##3)
#if KERNEL_PAGES == 16
#define PAGE_LIST(X) SIXTEEN_PAGES(X, page)
#else
#define PAGE_LIST(X) SIXTEEN_PAGES(X, page0) SIXTEEN_PAGES(X, page1) SIXTEEN_PAGES(X, page2) \
                     SIXTEEN_PAGES(X, page3) SIXTEEN_PAGES(X, page4) SIXTEEN_PAGES(X, page5)
#endif
// clang-format on
#define DECLARE_PAGE(name) , __global const uchar *name
#define NAME_PAGE(name) name,
#define ARRAY_ARGUMENTS __constant const KernelPageTable *table PAGE_LIST(DECLARE_PAGE),
#define DECLARE_PAGES(name) __global const uchar *const name[KERNEL_PAGES] = {PAGE_LIST(NAME_PAGE)};
#define ARRAY_NAMES(pages) table, pages

#else

#define DECLARE_ARRAY(type, name) __global const type *restrict name,
#define NAME_ARRAY(type, name) name,
#define ARRAY_ARGUMENTS KERNEL_ARRAY_LIST(DECLARE_ARRAY)
#define DECLARE_PAGES(name)
#define ARRAY_NAMES(pages) KERNEL_ARRAY_LIST(NAME_ARRAY)

#endif

#define COMMON_ARGUMENTS                                                                           \
  __constant const KernelConstants *constants, ARRAY_ARGUMENTS const KernelBatch batch,            \
      __global const uint *restrict active_pixels, __global float *restrict film_values

#define DECLARE_SCENE(name)                                                                        \
  DECLARE_PAGES(name##_pages)                                                                      \
  const SceneView name##_view = {constants, ARRAY_NAMES(name##_pages)};                            \
  const SceneView *name = &name##_view

#define DECLARE_FILM(name) const FilmView name = {film_values, batch.first_pixel, batch.pixel_count}

// With more than 128 registers, a core of AMD's older cards runs only one wave at a time. Intel's
// compiler would first try wider vectors, which never fit.
#if defined(KERNEL_MAX_VGPRS) && defined(__AMDGCN__)
#define KERNEL_HINTS __attribute__((amdgpu_num_vgpr(KERNEL_MAX_VGPRS)))
#elif defined(KERNEL_SIMD_WIDTH)
#define KERNEL_HINTS __attribute__((intel_reqd_sub_group_size(KERNEL_SIMD_WIDTH)))
#else
#define KERNEL_HINTS
#endif

// A fixed size lets drivers that compile at the first launch do so only once. NVIDIA's ignores a
// limit on registers in a kernel that has one.
#ifdef KERNEL_LIMITS_REGISTERS
#define KERNEL_ENTRY(size) __kernel void
#else
#define KERNEL_ENTRY(size)                                                                         \
  __kernel KERNEL_HINTS __attribute__((reqd_work_group_size(size, 1, 1))) void
#endif
