// The codecs. All throw std::runtime_error with the cause alone.
#pragma once

#include "util/image/color_encoding.h"
#include "util/image/image.h"

#include <functional>
#include <string_view>

namespace tandem::util {

// Called with what the header claims, before any pixel is allocated. It may throw. A codec that
// has no mip levels ignores the answer.
using SizeCheck = LevelChoice;

// The formats of the web have their own, since OpenImageIO 2.4 lets libpng print, and loses the
// colour under a WebP's transparent pixels.
Raster decode_png(std::string_view bytes, const SizeCheck &check_size);
Raster decode_jpeg(std::string_view bytes, const SizeCheck &check_size, bool is_strict);
Raster decode_webp(std::string_view bytes, const SizeCheck &check_size);

// OpenImageIO 2.4 can tag these only as sRGB or with a gamma.
std::string encode_png(const Raster &image, const ImageTags &tags);
std::string encode_jpeg(const Raster &image, const ImageTags &tags);

// The interface of the module that holds the others.
struct ImageCodecs {
  void (*set_exr_threads)(int count);
  // Whether the reader of that format takes the start of a file for one of its own.
  bool (*opens)(std::string_view start, const std::string &format);
  Raster (*decode)(std::string_view bytes, const std::string &format, const SizeCheck &check_size);
  std::string (*encode)(const Raster &image, const std::string &format);
};

// `codecs` gives the module, which unpacks compressed blocks.
Raster decode_ktx2(std::string_view bytes, const SizeCheck &check_size,
                   const ImageCodecs &(*codecs)());

bool ktx2_is_linear(std::string_view start);

// The name under which the module exports its ImageCodecs.
inline constexpr const char *image_codecs_symbol = "tandem_image_codecs";

inline std::size_t row_bytes(const Raster &image) {
  return static_cast<std::size_t>(image.width) * image.channels * channel_bytes(image.type);
}

// Returns the start of the rows. An image that grows as it is decoded touches no more memory than
// its file has data for.
inline std::byte *add_rows(Raster &image, int count) {
  const std::size_t start = image.bytes.size();
  image.bytes.reserve(row_bytes(image) * image.height);
  image.bytes.resize(start + row_bytes(image) * count);
  return image.bytes.data() + start;
}

} // namespace tandem::util
