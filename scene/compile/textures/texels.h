// An image's pixels as the kernel stores them.
#pragma once

#include "scene/shader/node_compiler.h"
#include "util/image/image.h"

namespace tandem::scene {

// In a larger image a texel seldom covers many pixels, and twice the memory would buy nothing.
inline constexpr std::int64_t max_pixels_made_linear = 256 * 256;

// What is done to the pixels. Textures of one image with the same form share their texels.
struct TexelForm {
  bool keep_alpha = false;
  bool premultiply = false;
  bool make_linear = false; // From sRGB, into 16 bits.
  std::string converted_from;

  bool operator==(const TexelForm &) const = default;
};

// In half floats, or in floats if it was. Grey becomes RGB.
util::Raster made_linear(const util::Raster &image, const util::ColorTransform &transform);

TexelForm texel_form(const util::Raster &image, const TextureRequest &request);
// For KernelTexture::format.
kernel::uint texture_format(const util::Raster &image, const TextureRequest &request);
// A multiple of four words.
std::vector<kernel::uint> make_texels(const util::Raster &image, const TexelForm &form);

// Into room that has been reserved.
void append_texels(const std::vector<kernel::uint> &texels, std::vector<kernel::uint> &words);

} // namespace tandem::scene
