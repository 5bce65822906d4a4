// Makes mip levels and tiles by a box filter, which keeps the mean of the light.
#pragma once

#include "scene/compile/textures/tile_layout.h"

namespace tandem::scene {

// A whole image, or a whole level of one, as the kernel stores it.
struct Texels {
  ImageSize size;
  kernel::uint format = 0; // As KernelTexture's.
  bool is_premultiplied = false;
  bool is_data = false; // Such as heights, which need steps of one size.
  std::vector<kernel::uint> words;
};

std::size_t texel_bytes(kernel::uint format);

// Both store floats in 16 bits where their values allow it.
Texels shrunk(const Texels &source, ImageSize size);
// The words of a TEXTURE_TILED texture. `source` must be at least as fine as any tile.
std::vector<kernel::uint> tiled_words(const Texels &source, const TileLayout &layout);

} // namespace tandem::scene
