#include "scene/compile/textures/tile_plan.h"

#include "kernel/texture/tiles.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace tandem::scene {
namespace {

// Cycles filters no texture, and a shader's answer to a mean is not the mean of its answers. So
// where there is room, a pixel gets up to 16 texels across.
constexpr float finest_bias = -4;
constexpr float bias_step = 0.25f;
// A sliver that no ray met has at least the level of what lies near it, plus this.
constexpr int surrounding_levels = 2;

void lower_to(float &least, float value) {
  const std::atomic_ref shared(least);
  float seen = shared.load(std::memory_order_relaxed);
  while (value < seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

TilePlan plan_with(std::span<const ImageNeeds> images, int base_side, float bias) {
  TilePlan plan = {.bias = bias};
  for (const ImageNeeds &image : images) {
    const auto coarsest = static_cast<float>(image.size.level_within(base_side));
    std::vector<std::uint8_t> &levels = plan.cell_levels.emplace_back();
    for (const float needed : image.cell_levels) {
      levels.push_back(static_cast<std::uint8_t>(std::clamp(needed + bias, 0.0f, coarsest)));
    }
    const TileLayout layout(image.size, levels);
    plan.bytes += layout.texels() * image.texel_bytes + layout.table_bytes();
  }
  return plan;
}

} // namespace

TileDemand::TileDemand(ImageSize size) : size_(size) {
  for (int level = 0; tiles_.empty() || tiles_.back().size() > 1; level++) {
    tiles_.emplace_back(size.tiles(level).texels(), INFINITY);
  }
}

// A tile of the level that is needed is about as many pixels wide as it has texels, so rays that
// are far apart still find it.
void TileDemand::note(float u, float v, kernel::uint extension, float level) {
  const std::size_t row =
      kernel::cell_along(v, size_.height, kernel::extension_along(extension, 1));
  const std::size_t cell =
      row * size_.tiles().width +
      kernel::cell_along(u, size_.width, kernel::extension_along(extension, 0));
  for (const float wanted : {level, std::max(level, 0.0f) + surrounding_levels}) {
    const auto at =
        static_cast<int>(std::clamp(wanted, 0.0f, static_cast<float>(tiles_.size() - 1)));
    lower_to(tiles_[at][size_.tile_of(cell, at)], wanted);
  }
}

std::vector<float> TileDemand::cell_levels() const {
  std::vector<float> levels = tiles_[0];
  for (std::size_t at = 1; at < tiles_.size(); at++) {
    for (std::size_t cell = 0; cell < levels.size(); cell++) {
      levels[cell] = std::min(levels[cell], tiles_[at][size_.tile_of(cell, static_cast<int>(at))]);
    }
  }
  return levels;
}

int side_that_fits(std::span<const ImageNeeds> images, std::size_t room) {
  const auto bytes_within = [&](int side) {
    std::size_t bytes = 0;
    for (const ImageNeeds &image : images) {
      bytes += image.size.at_level(image.size.level_within(side)).texels() * image.texel_bytes;
    }
    return bytes;
  };
  int side = 1 << 16;
  while (side > 1 && bytes_within(side) > room) {
    side /= 2;
  }
  return side;
}

TilePlan plan_tiles(std::span<const ImageNeeds> images, std::size_t room, float max_bias) {
  // What no ray met is kept too, in up to a quarter of the room.
  const int base_side = side_that_fits(images, room / 4);
  TilePlan plan = plan_with(images, base_side, finest_bias);
  while (plan.bytes > room && plan.bias < max_bias) {
    plan = plan_with(images, base_side, plan.bias + bias_step);
  }
  return plan;
}

} // namespace tandem::scene
