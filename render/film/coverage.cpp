#include "render/film/coverage.h"

#include <algorithm>
#include <limits>
#include <span>

namespace tandem::render {
namespace {

constexpr SampleRange all_samples = {0, std::numeric_limits<std::uint32_t>::max()};

SampleRange common_part(SampleRange a, SampleRange b) {
  const std::uint32_t first = std::max(a.first, b.first);
  return {first, std::max(first, std::min(a.end, b.end))};
}

std::uint32_t count_within(std::span<const SampleRange> row, SampleRange range) {
  std::uint32_t count = 0;
  for (const SampleRange held : row) {
    const SampleRange common = common_part(held, range);
    count += common.end - common.first;
  }
  return count;
}

} // namespace

void Coverage::add(const Block &block) {
  for (Row &row : std::span(rows_).subspan(block.first_row - first_row_, block.row_count)) {
    SampleRange joined = block.samples;
    const auto from = std::ranges::lower_bound(row, joined.first, {}, &SampleRange::end);
    const auto to = std::ranges::upper_bound(row, joined.end, {}, &SampleRange::first);
    if (from != to) {
      joined = {std::min(joined.first, from->first), std::max(joined.end, std::prev(to)->end)};
    }
    row.insert(row.erase(from, to), joined);
  }
}

template <class RangesOf> std::vector<Block> Coverage::gather(const RangesOf &ranges_of) const {
  std::vector<Block> blocks;
  for (auto row = rows_.begin(); row != rows_.end();) {
    const auto unlike =
        std::find_if(row, rows_.end(), [&](const Row &other) { return other != *row; });
    for (const SampleRange range : ranges_of(*row)) {
      blocks.push_back({first_row_ + static_cast<std::uint32_t>(row - rows_.begin()),
                        static_cast<std::uint32_t>(unlike - row), range});
    }
    row = unlike;
  }
  return blocks;
}

std::vector<Block> Coverage::blocks() const {
  return gather([](const Row &row) { return row; });
}

std::vector<Block> Coverage::missing(SampleRange range) const {
  return gather([&](const Row &row) {
    Row gaps;
    std::uint32_t from = 0;
    for (const SampleRange held : row) {
      gaps.push_back(common_part({from, held.first}, range));
      from = held.end;
    }
    gaps.push_back(common_part({from, all_samples.end}, range));
    std::erase_if(gaps, [](SampleRange gap) { return gap.first == gap.end; });
    return gaps;
  });
}

SampleRange Coverage::overlap(const Block &block) const {
  SampleRange all = {all_samples.end, 0};
  for (const Row &row : std::span(rows_).subspan(block.first_row - first_row_, block.row_count)) {
    for (const SampleRange held : row) {
      if (const SampleRange common = common_part(held, block.samples); common.first < common.end) {
        all = {std::min(all.first, common.first), std::max(all.end, common.end)};
      }
    }
  }
  return all.first < all.end ? all : SampleRange{};
}

double Coverage::mean(SampleRange range) const {
  double sum = 0;
  for (const Row &row : rows_) {
    sum += count_within(row, range);
  }
  return sum / static_cast<double>(rows_.size());
}

} // namespace tandem::render
