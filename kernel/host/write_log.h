// The dirty ranges of one flat array, from which each device learns what it has to copy.
#pragma once

#include "kernel/host/revision.h"

#include <algorithm>
#include <vector>

namespace tandem::kernel {

struct IndexRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

// Sorts them, and joins those that are no more than `gap` apart.
inline std::vector<IndexRange> joined_ranges(std::vector<IndexRange> ranges, std::size_t gap = 0) {
  std::ranges::sort(ranges, {}, &IndexRange::first);
  std::vector<IndexRange> joined;
  for (const IndexRange range : ranges) {
    if (!joined.empty() && range.first <= joined.back().end + gap) {
      joined.back().end = std::max(joined.back().end, range.end);
    } else if (range.first < range.end) {
      joined.push_back(range);
    }
  }
  return joined;
}

class WriteLog {
public:
  void note(std::size_t first, std::size_t end) {
    if (first >= end) {
      return;
    }
    if (entries_.size() == max_entries) {
      forgotten_ = entries_[max_entries / 2 - 1].revision;
      entries_.erase(entries_.begin(), entries_.begin() + max_entries / 2);
    }
    entries_.push_back({next_revision(), {first, end}});
  }

  void note_all() {
    entries_.clear();
    forgotten_ = next_revision();
  }

  // What was written after `seen` was given out, in order, of an array that now has this size.
  [[nodiscard]] std::vector<IndexRange> since(Revision seen, std::size_t size) const {
    if (seen <= forgotten_) {
      return joined_ranges({{0, size}});
    }
    std::vector<IndexRange> ranges;
    for (auto entry = entries_.rbegin(); entry != entries_.rend() && entry->revision > seen;
         ++entry) {
      ranges.push_back({entry->range.first, std::min(entry->range.end, size)});
    }
    return joined_ranges(std::move(ranges));
  }

private:
  static constexpr std::size_t max_entries = 4096;

  struct Entry {
    Revision revision;
    IndexRange range;
  };

  std::vector<Entry> entries_;
  Revision forgotten_ = next_revision(); // Who has seen no later than this needs the whole array.
};

} // namespace tandem::kernel
