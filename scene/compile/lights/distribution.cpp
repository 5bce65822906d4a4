#include "scene/compile/lights/distribution.h"

#include <numeric>

namespace tandem::scene {

double write_distribution(std::span<const double> weights,
                          kernel::KernelDistributionEntry *entries) {
  const auto count = static_cast<kernel::uint>(weights.size());
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double below = 0;
  for (kernel::uint i = 0; i < count; i++) {
    entries[i].below = static_cast<float>(total > 0 ? below / total : 1.0 * i / count);
    below += weights[i];
  }
  entries[count].below = 1.0f;

  // Outcome i is the guide of every cell that starts within its share. Cells are worked out as the
  // kernel does, so that the two agree on numbers at a cell's edge.
  kernel::uint cell = 0;
  for (kernel::uint i = 0; i < count; i++) {
    const auto last_cell =
        static_cast<kernel::uint>(entries[i + 1].below * static_cast<float>(count));
    for (; cell <= std::min(last_cell, count); cell++) {
      entries[cell].guide = i;
    }
  }
  entries[count].guide = count - 1;
  return total;
}

} // namespace tandem::scene
