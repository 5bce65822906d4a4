// Builds the CDFs that kernel/sampling/distribution.h samples, with guide tables (Chen and Asau
// 1974).
#pragma once

#include "kernel/layout/light.h"

#include <span>

namespace tandem::scene {

// Fills weights.size() + 1 entries. If no weight is positive, all outcomes are equally likely.
// Returns the sum of the weights.
double write_distribution(std::span<const double> weights,
                          kernel::KernelDistributionEntry *entries);

} // namespace tandem::scene
