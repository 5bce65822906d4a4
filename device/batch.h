// The unit of work.
#pragma once

#include "kernel/layout/constants.h"

#include <cstdint>
#include <tuple>
#include <vector>

namespace tandem::device {

// A range of samples for some rows of the image. Any device gives the same result for it, but for
// rounding. The result holds the passes of kernel/layout/film.h for every pixel of the rows.
struct Batch {
  std::uint32_t first_row = 0;
  std::uint32_t row_count = 0;
  std::uint32_t first_sample = 0;
  std::uint32_t sample_count = 0;
  // For each pixel of the rows, whether to render it. Empty: all.
  std::vector<std::uint8_t> mask;

  [[nodiscard]] std::size_t pixel_count(std::uint32_t width) const {
    return std::size_t{row_count} * width;
  }
  [[nodiscard]] bool is_active(std::size_t pixel) const { return mask.empty() || mask[pixel] != 0; }

  auto fields() { return std::tie(first_row, row_count, first_sample, sample_count, mask); }
};

// The image's numbers for the batch's active pixels, in small tiles so that neighbours in the list
// are neighbours in the picture.
std::vector<std::uint32_t> active_pixels(const Batch &batch, std::uint32_t width);

} // namespace tandem::device
