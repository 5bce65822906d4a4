// Lays out grids of voxels as kernel/layout/grid.h describes.
#pragma once

#include "kernel/layout/grid.h"
#include "scene/model/volume.h"
#include "util/error.h"

#include <span>

namespace tandem::scene {

struct GridChannel {
  const VoxelGrid *grid;
  kernel::uint index;
};

// Appends their records, and then their trees. The size of `words` must be a multiple of four, and
// stays so. Nothing in them says where they are, so they may be moved. Throws util::InputError for
// what is too large.
void append_channels(std::span<const GridChannel> channels, std::vector<kernel::uint> &words,
                     const util::Place &place);

} // namespace tandem::scene
