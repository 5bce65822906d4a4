// NVIDIA's warps stay, and refill their idle lanes from a queue: Aila and Laine 2009,
// "Understanding the Efficiency of Ray Traversal on GPUs". All 32 lanes must make each call
// together.
#pragma once

#include "kernel/layout/scene_view.h"

#ifdef KERNEL_NVIDIA

// Idle lanes take new rays once fewer than this many of a warp's 32 are busy.
#define MIN_BUSY_LANES 20
// In volumes, idle lanes go on to their next segment, or take a new ray, once fewer than this many
// are tracking.
#define MIN_TRACKING_LANES 22
// So that lanes at a collision do not wait long for those that cross empty space.
#define CELLS_PER_STEP 3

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
  return (uint)get_local_id(0) % 32;
}

// Whether the warps before this one are enough for a queue of `count`.
KERNEL_FN bool warp_is_spare(uint count) {
  return get_global_id(0) - warp_lane() >= count;
}

// The lane's next place in the queue, if it is idle and there is one left, or else NO_INDEX.
KERNEL_FN uint warp_take(__global uint *taken, uint count, bool is_idle, bool *queue_is_empty) {
  const uint idle = warp_ballot(is_idle);
  const uint first = from_first_lane(warp_lane() == 0 ? atomic_add(taken, popcount(idle)) : 0);
  const uint mine = first + popcount(idle & ((1U << warp_lane()) - 1));
  *queue_is_empty = first + popcount(idle) >= count;
  return is_idle && mine < count ? mine : NO_INDEX;
}

#endif
