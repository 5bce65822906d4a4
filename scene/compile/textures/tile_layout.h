// Which tiles of which mip levels an image is stored as. See kernel/texture/tiles.h.
#pragma once

#include "kernel/layout/shading.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tandem::scene {

struct ImageSize {
  int width = 0;
  int height = 0;

  [[nodiscard]] ImageSize at_level(int level) const;
  // The finest level at which neither side is longer.
  [[nodiscard]] int level_within(int side) const;
  [[nodiscard]] std::size_t texels() const { return static_cast<std::size_t>(width) * height; }
  // Of the tiles at a level. Those of level 0 are the cells.
  [[nodiscard]] ImageSize tiles(int level = 0) const;
  // The tile at a level in which a cell lies.
  [[nodiscard]] std::size_t tile_of(std::size_t cell, int level) const;

  bool operator==(const ImageSize &) const = default;
};

struct TileLayout {
  // A cell is stored at the level that it asks for, or at a finer one that is there for others.
  TileLayout(ImageSize size, std::span<const std::uint8_t> cell_levels);

  // But for the texels.
  [[nodiscard]] std::size_t table_bytes() const;
  [[nodiscard]] std::size_t texels() const;

  std::vector<kernel::KernelTile> tiles; // Without their formats.
  std::vector<kernel::uint> cell_tiles;
};

} // namespace tandem::scene
