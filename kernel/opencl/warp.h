// Warps stay, and refill their idle lanes from a queue: Aila and Laine 2009, "Understanding the
// Efficiency of Ray Traversal on GPUs". A warp is NVIDIA's, through PTX, or else an OpenCL
// sub-group. All of its lanes must make each call together.
#pragma once

#include "kernel/layout/scene_view.h"

#ifdef KERNEL_WARPS

#ifdef KERNEL_NVIDIA

#define WARP_SIZE 32U

// A bit for each lane of the warp whose `vote` is true.
KERNEL_FN uint warp_ballot(bool vote) {
  uint lanes;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "=r"(lanes)
               : "r"((uint)vote));
  return lanes;
}

KERNEL_FN uint from_first_lane(uint value) {
  asm volatile("shfl.sync.idx.b32 %0, %0, 0, 31, 0xffffffff;" : "+r"(value));
  return value;
}

KERNEL_FN uint warp_lane(void) {
  return (uint)get_local_id(0) % WARP_SIZE;
}

KERNEL_FN uint warp_count(bool vote) {
  return popcount(warp_ballot(vote));
}

// Of the lanes before this one.
KERNEL_FN uint warp_count_before(bool vote) {
  return popcount(warp_ballot(vote) & ((1U << warp_lane()) - 1));
}

#else

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define WARP_SIZE get_sub_group_size()
#define from_first_lane(value) sub_group_broadcast((uint)(value), 0)
#define warp_lane() get_sub_group_local_id()
#define warp_count(vote) sub_group_reduce_add((uint)(vote))
#define warp_count_before(vote) sub_group_scan_exclusive_add((uint)(vote))

#endif

// Idle lanes take new rays once fewer than this many are busy.
#define MIN_BUSY_LANES ((20 * WARP_SIZE + 31) / 32)
// In volumes, idle lanes go on to their next segment, or take a new ray, once fewer than this many
// are tracking.
#define MIN_TRACKING_LANES ((22 * WARP_SIZE + 31) / 32)
// So that lanes at a collision do not wait long for those that cross empty space.
#define CELLS_PER_STEP 3

// Whether the warps before this one are enough for a queue of `count`.
KERNEL_FN bool warp_is_spare(uint count) {
  return from_first_lane((uint)get_global_id(0)) >= count;
}

// The lane's next place in the queue, if it is idle and there is one left, or else NO_INDEX.
KERNEL_FN uint warp_take(__global uint *taken, uint count, bool is_idle, bool *queue_is_empty) {
  const uint idle = warp_count(is_idle);
  const uint first = from_first_lane(warp_lane() == 0 ? atomic_add(taken, idle) : 0);
  const uint mine = first + warp_count_before(is_idle);
  *queue_is_empty = first + idle >= count;
  return is_idle && mine < count ? mine : NO_INDEX;
}

#endif
