// Layers as an image file.
#pragma once

#include "render/output/layers.h"
#include "util/image/image.h"

namespace tandem::render {

struct ImageContent {
  std::uint32_t width = 0; // Of the frame.
  std::uint32_t height = 0;
  Region region;
  std::vector<Layer> layers;  // The first is the picture.
  const Film *film = nullptr; // If the layers have one.
  bool is_part = false;
  bool is_finished = true;
};

// "exr", "png" or "jpg". Throws UsageError if the name or the options are not fit for any of them.
std::string checked_format(const std::filesystem::path &path, const OutputOptions &options);

void write_image_file(const std::filesystem::path &path, const ImageContent &content,
                      const OutputOptions &options);

// For R G B A pixels of the picture, which are in the film's working space.
void convert_to_rec709(const ImageContent &content, std::span<float> pixels);

// The picture through the view. With an alpha channel, colours are straight, as PNG asks.
util::Raster display_raster(const ImageContent &content, int channels,
                            const OutputOptions &options);

} // namespace tandem::render
