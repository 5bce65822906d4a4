// The lists of numbers that shaders look things up in.
#pragma once

#include "kernel/math/vector.h"

#include <map>
#include <vector>

namespace tandem::scene {

class TableList {
public:
  explicit TableList(std::vector<float> &tables) : tables_(tables) {}

  // Where the numbers start. Equal lists are stored once.
  kernel::uint add(const std::vector<float> &numbers) {
    const auto [entry, is_new] =
        starts_.try_emplace(numbers, static_cast<kernel::uint>(tables_.size()));
    if (is_new) {
      tables_.insert(tables_.end(), numbers.begin(), numbers.end());
    }
    return entry->second;
  }

private:
  std::vector<float> &tables_;
  std::map<std::vector<float>, kernel::uint> starts_;
};

} // namespace tandem::scene
