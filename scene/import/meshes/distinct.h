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
    Index &entry = entry_for(value);
    if (entry == NO_INDEX) {
      entry = static_cast<Index>(values_.size());
      values_.push_back(value);
    }
    return entry;
  }

  std::vector<Value> take_values() && { return std::move(values_); }

private:
  Index &entry_for(const Value &value) {
    for (std::size_t place = XXH3_64bits(&value, sizeof(value));; place++) {
      Index &entry = table_[place & (table_.size() - 1)];
      if (entry == NO_INDEX || std::memcmp(&values_[entry], &value, sizeof(value)) == 0) {
        return entry;
      }
    }
  }

  void grow() {
    table_.assign(std::max<std::size_t>(2 * table_.size(), 64), NO_INDEX);
    for (Index number = 0; number < values_.size(); number++) {
      entry_for(values_[number]) = number;
    }
  }

  std::vector<Value> values_;
  std::vector<Index> table_;
};

} // namespace tandem::scene
