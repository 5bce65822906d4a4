// Image files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tandem::util {

enum class ChannelType { Byte, Short, Half, Float };

inline std::size_t channel_bytes(ChannelType type) {
  return type == ChannelType::Byte ? 1 : type == ChannelType::Float ? 4 : 2;
}

// Rows from the top down. Channels are grey, grey and alpha, RGB, or RGBA.
struct Raster {
  int width = 0;
  int height = 0;
  int channels = 0;
  ChannelType type = ChannelType::Byte;
  bool premultiplied = false;
  std::vector<std::byte> bytes;
};

inline constexpr std::int64_t most_image_pixels = std::int64_t{1} << 30;

// In the file's own bit depth, with alpha as it is stored. The format is told from the first bytes.
Raster read_image(const std::filesystem::path &path);

// Writes by rename. `format` is "exr", "png" or "jpg". A comment goes before the pixels, as plain
// text.
void write_image(const std::filesystem::path &path, const std::string &format, const Raster &image,
                 const std::string &comment = "");

// Loads the codecs now rather than on first use. Throws if they are not installed.
void load_image_codecs();

} // namespace tandem::util
