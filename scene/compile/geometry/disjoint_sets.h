// Sets of indices that can be joined.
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

  // That of each member's set.
  std::vector<Index> names() && {
    // A parent comes before its children.
    for (Index &parent : parents_) {
      parent = parents_[parent];
    }
    return std::move(parents_);
  }

private:
  std::vector<Index> parents_;
};

} // namespace tandem::scene
