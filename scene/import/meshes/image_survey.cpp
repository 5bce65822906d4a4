#include "scene/import/meshes/image_survey.h"

#include "kernel/math/vector.h"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace tandem::scene {
namespace {

template <class Stored> Stored stored_at(const util::Raster &image, std::size_t index) {
  Stored value{};
  std::memcpy(&value, &image.bytes[index * sizeof(value)], sizeof(value));
  return value;
}

float channel_at(const util::Raster &image, std::size_t index) {
  switch (image.type) {
  case util::ChannelType::Byte:
    return static_cast<float>(stored_at<std::uint8_t>(image, index)) / 255;
  case util::ChannelType::Short:
    return static_cast<float>(stored_at<std::uint16_t>(image, index)) / 65535;
  case util::ChannelType::Half: {
    const kernel::uint word = stored_at<std::uint16_t>(image, index);
    return kernel::load_half(&word, 0);
  }
  case util::ChannelType::Float:
    break;
  }
  return stored_at<float>(image, index);
}

// Most of its pixels are vectors of about unit length that point out of the surface. No grey that
// is so long has so much more blue than red and green.
bool holds_normals(const util::Raster &image, std::size_t pixels) {
  constexpr std::size_t max_samples = 4099;
  std::size_t coloured = 0;
  std::size_t normals = 0;
  for (std::size_t pixel = 0; pixel < pixels; pixel += pixels / max_samples + 1) {
    const std::size_t red = pixel * static_cast<std::size_t>(image.channels);
    const kernel::float3 color = {channel_at(image, red), channel_at(image, red + 1),
                                  channel_at(image, red + 2)};
    const kernel::float3 vector = color * 2.0f - 1.0f;
    // Bakers leave the space between islands black.
    coloured += is_zero(color) ? 0 : 1;
    const bool is_blue = vector.z > 0.5f && vector.z > (vector.x + vector.y) / 2 + 0.2f;
    normals += is_blue && std::abs(length(vector) - 1) < 0.3f ? 1 : 0;
  }
  return 2 * normals > coloured;
}

} // namespace

ImageSurvey survey_image(const util::Raster &image) {
  const auto channels = static_cast<std::size_t>(image.channels);
  const std::size_t pixels = static_cast<std::size_t>(image.width) * image.height;
  ImageSurvey survey = {.is_normal_map = channels >= 3 && holds_normals(image, pixels)};
  for (std::size_t pixel = 1; channels % 2 == 0 && pixel <= pixels; pixel++) {
    if (channel_at(image, pixel * channels - 1) < 1) {
      survey.has_transparency = true;
      break;
    }
  }
  return survey;
}

} // namespace tandem::scene
