// Sets of indices that can be joined, and the numbering of equal items.
#pragma once

#include "scene/model/mesh.h"

#include <algorithm>
#include <numeric>

namespace tandem::scene {

// A set is named by its lowest member, so the order of the joins does not matter.
class DisjointSets {
public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), Index{0});
  }

  Index find(Index member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  void join(Index first, Index second) {
    const Index a = find(first);
    const Index b = find(second);
    parents_[std::max(a, b)] = std::min(a, b);
  }

private:
  std::vector<Index> parents_;
};

// For each index below `count`, the lowest one that has the same key.
template <class KeyOf> std::vector<Index> first_with_same_key(std::size_t count, KeyOf key_of) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), Index{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return key_of(a) < key_of(b); });
  std::vector<Index> firsts(count);
  for (std::size_t i = 0; i < count; i++) {
    const bool repeats = i > 0 && key_of(order[i]) == key_of(order[i - 1]);
    firsts[order[i]] = repeats ? firsts[order[i - 1]] : order[i];
  }
  return firsts;
}

} // namespace tandem::scene
