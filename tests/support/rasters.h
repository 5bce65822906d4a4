// Images from lists of numbers.
#pragma once

#include "util/image/image.h"

#include <span>

namespace tandem::test {

// Rows run from the top down.
template <class Channel>
util::Raster make_raster(int width, int channels, util::ChannelType type,
                         const std::vector<Channel> &values) {
  const auto bytes = std::as_bytes(std::span(values));
  const int height = static_cast<int>(values.size()) / (width * channels);
  return {width, height, channels, type, false, {bytes.begin(), bytes.end()}};
}

} // namespace tandem::test
