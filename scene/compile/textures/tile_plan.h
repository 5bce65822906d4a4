// Chooses the mip level of each part of each image, so that all fit into a given room.
#pragma once

#include "scene/compile/textures/tile_layout.h"

namespace tandem::scene {

// How finely rays see the parts of one image.
class TileDemand {
public:
  explicit TileDemand(ImageSize size);

  [[nodiscard]] ImageSize size() const { return size_; }
  // At `level`, which need not be whole, a texel is as wide as the ray's cone. Thread-safe.
  void note(float u, float v, kernel::uint extension, float level);
  // The finest that was noted near each cell, or infinity.
  [[nodiscard]] std::vector<float> cell_levels() const;

private:
  ImageSize size_;
  std::vector<std::vector<float>> tiles_; // Of each level.
};

struct ImageNeeds {
  ImageSize size;
  std::size_t texel_bytes = 0;
  std::vector<float> cell_levels;
};

// The longest side, a power of two, to which all can be shrunk to fit. At least 1.
int side_that_fits(std::span<const ImageNeeds> images, std::size_t room);

struct TilePlan {
  std::vector<std::vector<std::uint8_t>> cell_levels; // Of each image.
  std::size_t bytes = 0;
  float bias = 0; // Added to the levels that were needed. Above zero, the picture is blurred.
};

// The finest that fits, or else the one with `max_bias`.
TilePlan plan_tiles(std::span<const ImageNeeds> images, std::size_t room, float max_bias);

} // namespace tandem::scene
