// Where a traversal keeps the nodes that it has yet to visit.
#pragma once

#include "kernel/layout/bvh.h"

KERNEL_BEGIN

// Intel's and AMD's compilers put an array that is indexed at run time into scratch memory, which
// is slow. NVIDIA's cache makes that as fast as local memory.
#if defined(PROGRAM_ONLY_TRACES) && !defined(KERNEL_NVIDIA)

// Each pointer is to the thread's own first entry. Those of all threads are interleaved.
typedef struct {
  __local uint *near;
  __global uint *far;
} TraversalStack;

KERNEL_FN void stack_set(TraversalStack stack, uint place, uint link) {
  if (place < BVH_NEAR_STACK_SIZE) {
    stack.near[place * GROUP_SIZE] = link;
  } else {
    stack.far[(place - BVH_NEAR_STACK_SIZE) * (uint)get_global_size(0)] = link;
  }
}

KERNEL_FN uint stack_get(TraversalStack stack, uint place) {
  if (place < BVH_NEAR_STACK_SIZE) {
    return stack.near[place * GROUP_SIZE];
  }
  return stack.far[(place - BVH_NEAR_STACK_SIZE) * (uint)get_global_size(0)];
}

// In a kernel's own scope. `idle` must have BVH_FAR_STACK_SIZE words for each thread.
#define DECLARE_FAST_STACK(name, idle)                                                             \
  __local uint name##_links[BVH_NEAR_STACK_SIZE * GROUP_SIZE];                                     \
  const TraversalStack name = {name##_links + get_local_id(0),                                     \
                               (__global uint *)(idle) + get_global_id(0)}

#else

typedef struct {
  uint *links;
} TraversalStack;

KERNEL_FN void stack_set(TraversalStack stack, uint place, uint link) {
  stack.links[place] = link;
}

KERNEL_FN uint stack_get(TraversalStack stack, uint place) {
  return stack.links[place];
}

#define DECLARE_PRIVATE_STACK(name)                                                                \
  uint name##_links[BVH_STACK_SIZE];                                                               \
  const TraversalStack name = {name##_links}
#define DECLARE_FAST_STACK(name, idle) DECLARE_PRIVATE_STACK(name)

#endif

KERNEL_END
