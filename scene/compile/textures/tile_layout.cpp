#include "scene/compile/textures/tile_layout.h"

#include "util/image/image.h"

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::uint;

// The cubic filter reaches this far.
constexpr std::int64_t tile_margin = 2;

// The first texel and the number of them, along one axis.
std::pair<uint, uint> tile_span(std::size_t tile, int whole_size, int level) {
  const std::int64_t size = util::size_at_level(whole_size, level);
  const std::int64_t step = std::int64_t{TEXTURE_TILE_SIZE} << level;
  const std::int64_t start = static_cast<std::int64_t>(tile) * step;
  const std::int64_t stop = std::min<std::int64_t>(start + step, whole_size);
  const std::int64_t first = start * size / whole_size - tile_margin;
  const std::int64_t end = (stop * size + whole_size - 1) / whole_size + tile_margin;
  if (end - first >= size) {
    return {0, static_cast<uint>(size)};
  }
  return {static_cast<uint>((first + size) % size), static_cast<uint>(end - first)};
}

kernel::KernelTile tile_at(ImageSize size, std::size_t index, int level) {
  const std::size_t across = size.tiles(level).width;
  const auto [left, columns] = tile_span(index % across, size.width, level);
  const auto [bottom, rows] = tile_span(index / across, size.height, level);
  return {.level_width = static_cast<uint>(size.at_level(level).width),
          .level_height = static_cast<uint>(size.at_level(level).height),
          .left = left,
          .bottom = bottom,
          .columns = columns,
          .rows = rows};
}

} // namespace

ImageSize ImageSize::at_level(int level) const {
  return {util::size_at_level(width, level), util::size_at_level(height, level)};
}

int ImageSize::level_within(int side) const {
  int level = 0;
  while (std::max(width, height) >> level > side) {
    level++;
  }
  return level;
}

ImageSize ImageSize::tiles(int level) const {
  constexpr int side = TEXTURE_TILE_SIZE;
  return {((width - 1) / side >> level) + 1, ((height - 1) / side >> level) + 1};
}

std::size_t ImageSize::tile_of(std::size_t cell, int level) const {
  const std::size_t across = tiles().width;
  return (cell / across >> level) * tiles(level).width + (cell % across >> level);
}

TileLayout::TileLayout(ImageSize size, std::span<const std::uint8_t> cell_levels) {
  constexpr uint absent = NO_INDEX;
  constexpr uint wanted = NO_INDEX - 1;
  std::vector<std::vector<uint>> places;
  for (int level = 0; level <= std::ranges::max(cell_levels); level++) {
    places.emplace_back(size.tiles(level).texels(), absent);
  }
  for (std::size_t cell = 0; cell < cell_levels.size(); cell++) {
    places[cell_levels[cell]][size.tile_of(cell, cell_levels[cell])] = wanted;
  }
  for (std::size_t cell = 0; cell < cell_levels.size(); cell++) {
    int level = 0;
    while (places[level][size.tile_of(cell, level)] == absent) {
      level++;
    }
    uint &place = places[level][size.tile_of(cell, level)];
    if (place == wanted) {
      place = static_cast<uint>(tiles.size());
      tiles.push_back(tile_at(size, size.tile_of(cell, level), level));
    }
    cell_tiles.push_back(place);
  }
}

std::size_t TileLayout::table_bytes() const {
  constexpr std::size_t padding = 12;
  return cell_tiles.size() * sizeof(uint) + padding +
         tiles.size() * (sizeof(kernel::KernelTile) + padding);
}

std::size_t TileLayout::texels() const {
  std::size_t count = 0;
  for (const kernel::KernelTile &tile : tiles) {
    count += std::size_t{tile.columns} * tile.rows;
  }
  return count;
}

} // namespace tandem::scene
