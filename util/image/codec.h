// The interface of the module that holds the image codecs.
#pragma once

#include "util/image/image.h"

namespace tandem::util {

// Both throw std::runtime_error with the cause alone.
struct ImageCodecs {
  Raster (*decode)(const std::string &path, const std::string &format);
  std::string (*encode)(const Raster &image, const std::string &format);
};

// The name under which the module exports its ImageCodecs.
inline constexpr const char *image_codecs_symbol = "tandem_image_codecs";

} // namespace tandem::util
