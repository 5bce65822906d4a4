#include "util/image/codec.h"

#include <webp/decode.h>

#include <stdexcept>

namespace tandem::util {

Raster decode_webp(std::string_view bytes, const SizeCheck &check_size) {
  const auto *data = reinterpret_cast<const std::uint8_t *>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) {
    throw std::runtime_error("its header is damaged");
  }
  check_size(features.width, features.height);
  if (features.has_animation != 0) {
    throw std::runtime_error("it is an animation");
  }
  Raster image = {features.width, features.height, features.has_alpha != 0 ? 4 : 3};
  auto *pixels = reinterpret_cast<std::uint8_t *>(add_rows(image, image.height));
  const auto decode = image.channels == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode(data, bytes.size(), pixels, image.bytes.size(), static_cast<int>(row_bytes(image))) ==
      nullptr) {
    throw std::runtime_error("the file is damaged or cut short");
  }
  return image;
}

} // namespace tandem::util
