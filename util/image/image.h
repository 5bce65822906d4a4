// Image files.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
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

inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 30;

// Of an image's side at a mip level.
inline int size_at_level(int size, int level) {
  return std::max(size >> level, 1);
}

// Is told an image's whole size before any pixel is allocated, and returns the coarsest mip level
// that will do. A file that holds levels then gives that one, or the nearest finer.
using LevelChoice = std::function<int(std::int64_t width, std::int64_t height)>;

// In the file's own bit depth, with alpha as it is stored. The format is told from the first bytes.
// Throws InputError only if the file is at fault, and never for want of memory.
Raster read_image(const std::filesystem::path &path, const LevelChoice &choose_level = {});

struct ImageTags;

// Writes by rename. `format` is "png", "jpg", or one of OpenImageIO's, which get no tags.
void write_image(const std::filesystem::path &path, const std::string &format, const Raster &image);
void write_image(const std::filesystem::path &path, const std::string &format, const Raster &image,
                 const ImageTags &tags);

// Loads the codecs other than PNG, JPEG and WebP now rather than on first use. Throws if they are
// not installed.
void load_image_codecs();

} // namespace tandem::util
