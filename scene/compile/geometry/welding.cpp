// Sorting by hash brings equal keys together without reading them all over the memory.
#include "scene/compile/geometry/welding.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_sort.h>
#include <xxhash.h>

#include <algorithm>

namespace tandem::scene {

std::vector<Index> first_with_same_key(std::size_t count,
                                       const std::function<WeldKey(Index)> &key_of) {
  std::vector<std::uint64_t> order(count); // A hash above an index.
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    WeldKey key = key_of(static_cast<Index>(i));
    std::ranges::replace(key, -0.0f, 0.0f);
    order[i] = XXH3_64bits(key.data(), sizeof(key)) << 32 | i;
  });
  tbb::parallel_sort(order);

  std::vector<Index> firsts(count);
  const auto key_at = [&](std::uint64_t entry) { return key_of(static_cast<Index>(entry)); };
  const auto starts_run = [&](std::size_t i) {
    return i == 0 || i == count || order[i] >> 32 != order[i - 1] >> 32;
  };
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto &range) {
    std::vector<std::uint64_t> run;
    for (std::size_t start = range.begin(); start < range.end(); start++) {
      if (!starts_run(start)) {
        continue;
      }
      run.assign(1, order[start]);
      while (!starts_run(start + run.size())) {
        run.push_back(order[start + run.size()]);
      }
      if (!std::ranges::is_sorted(run, {}, key_at)) {
        std::ranges::stable_sort(run, {}, key_at);
      }
      auto first = static_cast<Index>(run[0]);
      for (const std::uint64_t entry : run) {
        first = key_at(entry) == key_of(first) ? first : static_cast<Index>(entry);
        firsts[static_cast<Index>(entry)] = first;
      }
    }
  });
  return firsts;
}

} // namespace tandem::scene
