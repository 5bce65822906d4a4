// What the host and the OpenCL schedulers agree on.
#pragma once

#include "kernel/layout/features.h"

KERNEL_BEGIN

// The sort puts each path into one of these. The first three are shaded by the least program that
// can; the last holds the steps of random walks that met no surface.
enum { QUEUE_SHADE, QUEUE_RICH, QUEUE_RARE, QUEUE_WALK, QUEUE_COUNT };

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
  uint transparent_taken;
  uint flights_taken;
  uint sorted_together; // Paths; a power of two.
  // For profiles: sums over the batch's earlier iterations, modulo 2^32.
  uint earlier_paths;
  uint earlier_shadows;
  uint earlier_transparent;
  // Likewise, but with this iteration, for the pool's rays and for shadow rays. See KernelTotals.
  uint warp_steps[2];
  uint busy_steps[2];
} WavefrontCounters;
ASSERT_SIZE(WavefrontCounters, 76);

// State is kept in 16-byte groups of what is read together, one array a group.
// Those that few scenes need come last, and are not allocated for the others.
enum { RAY_ORIGIN, RAY_DIRECTION, RAY_DETAILS, RAY_GROUPS };
enum {
  PATH_THROUGHPUT = RAY_GROUPS,
  PATH_IDENTITY,
  PATH_HISTORY,
  PATH_VOLUMES,
  PATH_WALK = PATH_VOLUMES + 2,
  PATH_GROUPS = PATH_WALK + 2,
};
enum { SHADOW_LIGHT = RAY_GROUPS, SHADOW_VOLUMES, SHADOW_GROUPS = SHADOW_VOLUMES + 2 };
// HIT_ENTRY is the lobe by which a path goes under the surface that it has hit. Before
// shading, the same room holds its flight through a heterogeneous volume.
enum { HIT_PLACE, HIT_INSTANCE, HIT_ENTRY, HIT_FLIGHT = HIT_ENTRY, HIT_GROUPS = HIT_ENTRY + 4 };

KERNEL_FN uint hit_groups(Features features) {
  return FEATURE_IN(features, SUBSURFACE) || FEATURE_IN(features, VOLUMES) ? HIT_GROUPS : HIT_ENTRY;
}

// With passes, a path's guide_throughput follows all other groups. With passes of light, its
// shares come after that, and a shadow has them too.
KERNEL_FN uint path_guides_group(Features features) {
  if (FEATURE_IN(features, SUBSURFACE)) {
    return PATH_GROUPS;
  }
  if (FEATURE_IN(features, VOLUMES)) {
    return PATH_WALK;
  }
  return FEATURE_IN(features, HISTORY) ? PATH_VOLUMES : PATH_HISTORY;
}

KERNEL_FN uint shadow_shares_group(Features features) {
  return FEATURE_IN(features, VOLUMES) ? SHADOW_GROUPS : SHADOW_VOLUMES;
}

KERNEL_FN uint path_groups(Features features) {
  return path_guides_group(features) + (FEATURE_IN(features, PASSES) ? 1 : 0) +
         (FEATURE_IN(features, LIGHT_PASSES) ? 1 : 0);
}

// With links, a shadow's last group holds its emitter.
KERNEL_FN uint shadow_emitter_group(Features features) {
  return shadow_shares_group(features) + (FEATURE_IN(features, LIGHT_PASSES) ? 1 : 0);
}

KERNEL_FN uint shadow_groups(Features features) {
  return shadow_emitter_group(features) + (FEATURE_IN(features, LINKS) ? 1 : 0);
}

// In one iteration a path may light a volume and then the surface behind it, test that for ambient
// occlusion, and bounce towards a lamp with shadow links.
KERNEL_FN uint shadows_per_path(Features features) {
  return 1 + (FEATURE_IN(features, VOLUMES) ? 1 : 0) + (FEATURE_IN(features, AMBIENT) ? 1 : 0) +
         (FEATURE_IN(features, LINKS) ? 1 : 0);
}

// The list `order` holds the sorted paths and then the starts of their queues, or once shading is
// over, the shadow rays that need shaders run.
KERNEL_FN uint order_words_per_path(Features features) {
  return max(shadows_per_path(features), 2U);
}

// Each work-group of the sort orders this many paths for each of its threads.
#define SORT_PATHS_PER_THREAD 16

KERNEL_END
