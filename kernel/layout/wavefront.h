// What the host and the OpenCL schedulers agree on.
#pragma once

#include "kernel/compat.h"

KERNEL_BEGIN

// The lengths of the split kernel's queues. They stay on the device, so that many iterations can be
// queued without waiting for any.
typedef struct {
  uint paths;       // In this iteration's pool: survivors, then new paths.
  uint first_new;   // Where the new paths start.
  uint first_work;  // The work item of the first new path.
  uint next_work;   // The first work item that has not been started.
  uint survivors;   // In the next iteration's pool.
  uint shadows;     // In the shadow queue.
  uint transparent; // Shadow rays that need shaders run.
  uint paths_taken; // By threads that fetch rays as they go.
  uint shadows_taken;
} WavefrontCounters;
ASSERT_SIZE(WavefrontCounters, 36);

// State is kept in 16-byte groups of what is read together, one array a group.
enum { RAY_ORIGIN, RAY_DIRECTION, RAY_INSTANCE, RAY_GROUPS };
enum { PATH_THROUGHPUT = RAY_GROUPS, PATH_IDENTITY, PATH_GROUPS };
enum { SHADOW_LIGHT = RAY_GROUPS, SHADOW_GROUPS };
enum { HIT_PLACE, HIT_INSTANCE, HIT_GROUPS };

// Each work-group of the sort orders this many paths for each of its threads.
#define SORT_PATHS_PER_THREAD 16

KERNEL_END
