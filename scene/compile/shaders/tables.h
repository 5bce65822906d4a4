// The lists of numbers that shaders look things up in.
#pragma once

#include "kernel/host/flat_scene.h"

#include <map>
#include <vector>

namespace tandem::scene {

class TableList {
public:
  // Where the numbers start. Equal lists are stored once.
  kernel::uint add(const std::vector<float> &numbers) {
    const auto [entry, is_new] = starts_.try_emplace(numbers, static_cast<kernel::uint>(size()));
    if (is_new) {
      numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
    }
    return entry->second;
  }

  [[nodiscard]] std::size_t size() const { return numbers_.size(); }

  // If any are new, they take the place of what followed the others in flat.tables.
  void write_to(kernel::FlatScene &flat) {
    flat.tables.resize(std::max(flat.tables.size(), size()));
    std::copy_n(numbers_.data() + written_, size() - written_, flat.tables.data() + written_);
    flat.written.tables.note(written_, size());
    written_ = size();
  }

private:
  std::vector<float> numbers_;
  std::size_t written_ = 0;
  std::map<std::vector<float>, kernel::uint> starts_;
};

} // namespace tandem::scene
