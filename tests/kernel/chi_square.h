// Pearson's test of a sampler against the density that it claims. Each test is seeded, and would
// reject a correct sampler about three times in a million.
#pragma once

#include "kernel/math/vector.h"

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <vector>

namespace tandem::test {

// From three uniform numbers. A sampler may fail, as often as its density falls short of one.
template <class Value> using SamplerOf = std::function<std::optional<Value>(kernel::float3)>;
template <class Value> using DensityOf = std::function<double(Value)>;

testing::AssertionResult outcomes_follow(const SamplerOf<std::size_t> &sample,
                                         const std::vector<double> &probabilities);

// Within the square from -1 to 1.
testing::AssertionResult points_follow(const SamplerOf<kernel::float2> &sample,
                                       const DensityOf<kernel::float2> &density);

// The directions that are looked at. The bins are finest near the axis.
struct Cap {
  kernel::float3 axis = {0, 0, 1};
  float angle = PI;
};

testing::AssertionResult directions_follow(const SamplerOf<kernel::float3> &sample,
                                           const DensityOf<kernel::float3> &density, Cap cap = {});

} // namespace tandem::test
