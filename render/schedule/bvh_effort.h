// Which BVH makes a frame finish soonest. A better tree costs time for each triangle, and saves
// time for each path, so the choice goes by the paths that the frame has for a triangle.
#pragma once

#include "kernel/host/bvh_quality.h"

namespace tandem::render {

struct BvhEffort {
  kernel::BvhQuality cpu = kernel::BvhQuality::High;
  kernel::BvhQuality opencl = kernel::BvhQuality::High;
  double paths = 0; // Of the frame that they were chosen for.
};

// Of the whole frame, so that its regions and sample ranges get the same trees. An interactive
// session owes a first picture soon, however long it then goes on.
inline BvhEffort bvh_effort_for(double paths, double triangles, bool is_interactive) {
  using enum kernel::BvhQuality;
  // docs/performance.md has the timings behind these.
  constexpr double cpu_high_from = 1;
  constexpr double opencl_high_from = 128;
  if (is_interactive) {
    return {High, Usual, paths};
  }
  return {paths >= cpu_high_from * triangles ? High : Low,
          paths >= opencl_high_from * triangles ? High : Usual, paths};
}

} // namespace tandem::render
