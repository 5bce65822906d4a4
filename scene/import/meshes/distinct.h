// Numbering the distinct items of a list.
#pragma once

#include "scene/model/mesh.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

namespace tandem::scene {

// Numbers values in the order in which they first come, at a fraction of the memory that
// std::unordered_map takes. Values are compared by their bytes, so they must have no padding.
template <class Value> class Distinct {
public:
  Index number_of(const Value &value) {
    if (2 * values_.size() >= table_.size()) {
      grow();
    }
    const auto hash = static_cast<Index>(XXH3_64bits(&value, sizeof(value)));
    Entry &entry = search(hash, [&](const Entry &held) {
      return held.hash == hash && std::memcmp(&values_[held.number], &value, sizeof(value)) == 0;
    });
    if (entry.number == NO_INDEX) {
      entry = {static_cast<Index>(values_.size()), hash};
      values_.push_back(value);
    }
    return entry.number;
  }

  std::vector<Value> take_values() && { return std::move(values_); }

private:
  // With its hash, since in a large table a look at the value misses the cache.
  struct Entry {
    Index number = NO_INDEX;
    Index hash = 0;
  };

  // The entry that matches, or else a free one.
  template <class Matches> Entry &search(Index hash, Matches matches) {
    for (std::size_t place = hash;; place++) {
      Entry &entry = table_[place & (table_.size() - 1)];
      if (entry.number == NO_INDEX || matches(entry)) {
        return entry;
      }
    }
  }

  void grow() {
    const std::size_t size = std::max<std::size_t>(2 * table_.size(), 64);
    for (const Entry &entry : std::exchange(table_, std::vector<Entry>(size))) {
      if (entry.number != NO_INDEX) {
        search(entry.hash, [](const Entry &) { return false; }) = entry;
      }
    }
  }

  std::vector<Value> values_;
  std::vector<Entry> table_;
};

} // namespace tandem::scene
