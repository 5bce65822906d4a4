// The ranges of a grid's channels over a box, from the bounds of its nodes and bricks, and in a
// small box from its voxels.
#pragma once

#include "scene/compile/volumes/range_svm.h"
#include "scene/compile/volumes/texture_ranges.h"

namespace tandem::scene {

// Of kernel::grid_value(), for positions in object space.
ColorRange grid_range(RangeSvm &svm, const kernel::KernelAttributeBinding &binding,
                      const Range3 &position);

Range3 transformed_range(const kernel::Transform &matrix, const Range3 &vector,
                         bool is_point = true);

} // namespace tandem::scene
