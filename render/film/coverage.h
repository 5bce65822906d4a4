// Which samples each row of a film has.
#pragma once

#include <cstdint>
#include <vector>

namespace tandem::render {

// `end` is not a part of it.
struct SampleRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  bool operator==(const SampleRange &) const = default;
};

// A range of samples for some rows.
struct Block {
  std::uint32_t first_row = 0;
  std::uint32_t row_count = 0;
  SampleRange samples;

  bool operator==(const Block &) const = default;
};

class Coverage {
public:
  Coverage(std::uint32_t first_row, std::uint32_t row_count)
      : first_row_(first_row), rows_(row_count) {}

  // Its rows must be among ours. What is there already counts once.
  void add(const Block &block);

  // Rows that are alike share blocks.
  [[nodiscard]] std::vector<Block> blocks() const;
  [[nodiscard]] std::vector<Block> missing(SampleRange range) const;
  // The samples of the block that any of its rows has, from the first to the last. Empty if none.
  [[nodiscard]] SampleRange overlap(const Block &block) const;
  // How many of the range a row has, on average.
  [[nodiscard]] double mean(SampleRange range) const;

private:
  using Row = std::vector<SampleRange>; // In order, with gaps between them.

  template <class RangesOf>
  [[nodiscard]] std::vector<Block> gather(const RangesOf &ranges_of) const;

  std::uint32_t first_row_;
  std::vector<Row> rows_;
};

} // namespace tandem::render
