#include "scene/compile/textures/texels.h"

#include "scene/compile/textures/channels.h"
#include "util/os/machine.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace tandem::scene {
namespace {

using kernel::uint;
using util::ChannelType;

template <class From, class To>
void convert_texel(const typename From::Stored *in, std::size_t in_channels, const TexelForm &form,
                   typename To::Stored *out) {
  const float alpha = form.keep_alpha ? From::read(in[in_channels - 1]) : 1.0f;
  for (std::size_t c = 0; c < (in_channels == 1 ? 1U : 3U); c++) {
    float value = From::read(in[in_channels < 3 ? 0 : c]);
    value = form.make_linear ? std::min(kernel::srgb_to_linear(value), 1.0f) : value;
    out[c] = To::write(form.premultiply ? value * alpha : value);
  }
  if (in_channels > 1) {
    out[3] = To::write(alpha);
  }
}

// Most textures are bytes that only need to be moved.
void copy_color_bytes(const std::uint8_t *in, std::size_t in_channels, bool keep_alpha,
                      std::uint8_t *out) {
  out[0] = in[0];
  out[1] = in[1];
  out[2] = in[2];
  out[3] = keep_alpha ? in[in_channels - 1] : 255;
}

// Turns the rows over, and widens two or three channels to four.
template <class From, class To = From>
std::vector<uint> convert_texels(const util::Raster &image, const TexelForm &form) {
  const std::size_t width = image.width;
  const std::size_t in_channels = image.channels;
  const std::size_t out_channels = in_channels == 1 ? 1 : 4;
  const std::size_t bytes = width * image.height * out_channels * sizeof(typename To::Stored);
  std::vector<uint> words((bytes + 15) / 16 * 4);
  tbb::parallel_for(0, image.height, [&](int row) {
    const auto *in = reinterpret_cast<const typename From::Stored *>(image.bytes.data()) +
                     (image.height - 1 - row) * width * in_channels;
    auto *out = reinterpret_cast<typename To::Stored *>(words.data()) + row * width * out_channels;
    for (std::size_t x = 0; x < width; x++, in += in_channels, out += out_channels) {
      if constexpr (std::is_same_v<typename To::Stored, std::uint8_t>) {
        if (in_channels >= 3 && !form.premultiply) {
          copy_color_bytes(in, in_channels, form.keep_alpha, out);
          continue;
        }
      }
      convert_texel<From, To>(in, in_channels, form, out);
    }
  });
  return words;
}

bool has_integer_channels(const util::Raster &image) {
  return image.type == ChannelType::Byte || image.type == ChannelType::Short;
}

template <class From, class To>
util::Raster convert_colors(const util::Raster &image, const util::ColorTransform &transform) {
  const std::size_t width = image.width;
  const std::size_t in_channels = image.channels;
  const std::size_t out_channels = in_channels % 2 == 0 ? 4 : 3;
  util::Raster result = {image.width, image.height, static_cast<int>(out_channels),
                         std::is_same_v<To, FloatChannel> ? ChannelType::Float : ChannelType::Half,
                         image.premultiplied};
  result.bytes.resize(width * image.height * out_channels * sizeof(typename To::Stored));
  tbb::parallel_for(0, image.height, [&](int row) {
    const auto *in = reinterpret_cast<const typename From::Stored *>(image.bytes.data()) +
                     row * width * in_channels;
    auto *out =
        reinterpret_cast<typename To::Stored *>(result.bytes.data()) + row * width * out_channels;
    std::vector<float> colors(4 * width);
    for (std::size_t i = 0; i < colors.size(); i++) {
      const std::size_t channel = i % 4 == 3 ? in_channels - 1 : in_channels < 3 ? 0 : i % 4;
      colors[i] = From::read(in[i / 4 * in_channels + channel]);
    }
    transform(colors);
    for (std::size_t i = 0; i < width * out_channels; i++) {
      out[i] = To::write(FloatChannel::read(colors[i / out_channels * 4 + i % out_channels]));
    }
  });
  return result;
}

} // namespace

util::Raster made_linear(const util::Raster &image, const util::ColorTransform &transform) {
  switch (image.type) {
  case ChannelType::Byte:
    return convert_colors<UnitChannel<std::uint8_t>, HalfChannel>(image, transform);
  case ChannelType::Short:
    return convert_colors<UnitChannel<std::uint16_t>, HalfChannel>(image, transform);
  case ChannelType::Half:
    return convert_colors<HalfChannel, HalfChannel>(image, transform);
  default:
    return convert_colors<FloatChannel, FloatChannel>(image, transform);
  }
}

TexelForm texel_form(const util::Raster &image, const TextureRequest &request) {
  const bool keep_alpha = image.channels % 2 == 0 && request.alpha != AlphaMode::Ignored;
  const bool straight = request.alpha == AlphaMode::Straight ||
                        (request.alpha == AlphaMode::Automatic && !image.premultiplied);
  const bool is_small = std::int64_t{image.width} * image.height <= max_pixels_made_linear;
  return {.keep_alpha = keep_alpha,
          .premultiply = keep_alpha && straight && request.color_space != ColorSpace::Data,
          .make_linear = request.color_space == ColorSpace::SrgbBlendedAsLight && is_small &&
                         has_integer_channels(image),
          .converted_from = request.converted_from};
}

uint texture_format(const util::Raster &image, const TextureRequest &request) {
  const uint grey = image.channels == 1 ? kernel::TEXTURE_GREY : 0;
  if (texel_form(image, request).make_linear) {
    return grey | kernel::TEXEL_SHORT;
  }
  const bool type_decides = request.color_space == ColorSpace::Automatic ||
                            request.color_space == ColorSpace::SrgbBlendedAsLight;
  const bool srgb =
      type_decides ? has_integer_channels(image) : request.color_space == ColorSpace::Srgb;
  static_assert(static_cast<int>(ChannelType::Short) == kernel::TEXEL_SHORT &&
                static_cast<int>(ChannelType::Half) == kernel::TEXEL_HALF &&
                static_cast<int>(ChannelType::Float) == kernel::TEXEL_FLOAT);
  return grey | (srgb ? kernel::TEXTURE_SRGB : 0) | static_cast<uint>(image.type);
}

std::vector<uint> make_texels(const util::Raster &image, const TexelForm &form) {
  using Bytes = UnitChannel<std::uint8_t>;
  using Shorts = UnitChannel<std::uint16_t>;
  switch (image.type) {
  case ChannelType::Byte:
    return form.make_linear ? convert_texels<Bytes, Shorts>(image, form)
                            : convert_texels<Bytes>(image, form);
  case ChannelType::Short:
    return convert_texels<Shorts>(image, form);
  case ChannelType::Half:
    return convert_texels<HalfChannel>(image, form);
  default:
    return convert_texels<FloatChannel>(image, form);
  }
}

void append_texels(const std::vector<uint> &texels, std::vector<uint> &words) {
  constexpr std::size_t step = 1 << 20;
  const std::size_t count = std::min(texels.size(), words.capacity() - words.size());
  tbb::parallel_for(std::size_t{0}, count, step, [&](std::size_t first) {
    util::prefault(words.data() + words.size() + first,
                   std::min(step, count - first) * sizeof(uint));
  });
  words.insert(words.end(), texels.begin(), texels.end());
}

} // namespace tandem::scene
