// The table of majorants by which rays track a heterogeneous volume; see KernelVolume::grid. They
// are true bounds, or at least half of one over rough noise. Where the shader has none that a
// render could afford, they are estimated from samples. The kernel's weights keep the picture
// unbiased.
#pragma once

#include "scene/compile/volumes/medium_ranges.h"

namespace tandem::scene {

struct MajorantGrid {
  std::vector<float> table;
  float mean_sigma_t = 0;
  bool is_estimated = false; // In any part that light gets through.
};

// `rivals` is how many heterogeneous volumes the scene has. They share the time and the memory.
MajorantGrid object_majorants(const kernel::SceneView &scene, const MediumRanges &ranges,
                              kernel::uint volume, const Bounds &bounds, std::size_t rivals);

// The cells grow outwards, to some hundreds of times the size of `bounds`. Beyond them it is clear.
MajorantGrid world_majorants(const kernel::SceneView &scene, const MediumRanges &ranges,
                             kernel::uint volume, const Bounds &bounds, std::size_t rivals);

} // namespace tandem::scene
