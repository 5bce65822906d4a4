#include "device/batch.h"

#include <algorithm>

namespace tandem::device {

std::vector<std::uint32_t> active_pixels(const Batch &batch, std::uint32_t width) {
  // A run of 32 in the list is then a block of 4 by 8.
  constexpr std::uint32_t tile_width = 4;
  constexpr std::uint32_t tile_height = 32;
  std::vector<std::uint32_t> pixels;
  pixels.reserve(batch.pixel_count(width));
  for (std::uint32_t top = 0; top < batch.row_count; top += tile_height) {
    for (std::uint32_t left = 0; left < width; left += tile_width) {
      for (std::uint32_t y = top; y < std::min(top + tile_height, batch.row_count); y++) {
        for (std::uint32_t x = left; x < std::min(left + tile_width, width); x++) {
          if (batch.is_active(y * width + x)) {
            pixels.push_back((batch.first_row + y) * width + x);
          }
        }
      }
    }
  }
  return pixels;
}

} // namespace tandem::device
