#include "scene/compile/textures.h"

#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <cstring>

namespace tandem::scene {
namespace {

using kernel::uint;
using util::ChannelType;

// The kinds of channel. read() makes NaNs and infinities zero.
template <class Integer> struct UnitChannel {
  using Stored = Integer;
  static constexpr float steps = std::numeric_limits<Integer>::max();
  static float read(Stored value) { return static_cast<float>(value) / steps; }
  static Stored write(float value) { return static_cast<Stored>(std::lrint(value * steps)); }
};

struct HalfChannel {
  using Stored = std::uint16_t;
  static float read(Stored value) {
    const uint word = value;
    return (word & 0x7c00U) == 0x7c00U ? 0.0f : kernel::load_half(&word, 0);
  }
  static Stored write(float value) {
    constexpr float largest = 65504;
    const float magnitude = std::min(std::abs(value), largest);
    const uint bits = magnitude < 0x1p-14f
                          ? static_cast<uint>(std::lrint(magnitude * 0x1p24f))
                          : (kernel::as_uint(magnitude) - ((127U - 15U) << 23) + 0x1000U) >> 13;
    return static_cast<Stored>(bits | (value < 0 ? 0x8000U : 0U));
  }
};

struct FloatChannel {
  using Stored = float;
  static float read(Stored value) { return kernel::is_finite(value) ? value : 0.0f; }
  static Stored write(float value) { return value; }
};

struct Texture {
  kernel::KernelTexture record{};
  std::vector<uint> words;
};

// Turns the rows over, and widens two or three channels to four.
template <class Channel>
void convert_texels(const util::Raster &image, bool keep_alpha, bool premultiply,
                    Texture &texture) {
  using Stored = typename Channel::Stored;
  const std::size_t width = image.width;
  const std::size_t in_channels = image.channels;
  const std::size_t out_channels = in_channels == 1 ? 1 : 4;
  const std::size_t bytes = width * image.height * out_channels * sizeof(Stored);
  texture.words.resize((bytes + 15) / 16 * 4);
  const bool has_alpha = keep_alpha && in_channels % 2 == 0;
  tbb::parallel_for(0, image.height, [&](int row) {
    const auto *in = reinterpret_cast<const Stored *>(image.bytes.data()) +
                     (image.height - 1 - row) * width * in_channels;
    auto *out = reinterpret_cast<Stored *>(texture.words.data()) + row * width * out_channels;
    for (std::size_t x = 0; x < width; x++, in += in_channels, out += out_channels) {
      const float alpha = has_alpha ? Channel::read(in[in_channels - 1]) : 1.0f;
      for (std::size_t c = 0; c < std::min<std::size_t>(out_channels, 3); c++) {
        const float value = Channel::read(in[in_channels < 3 ? 0 : c]);
        out[c] = Channel::write(premultiply ? value * alpha : value);
      }
      if (out_channels == 4) {
        out[3] = Channel::write(alpha);
      }
    }
  });
}

Texture make_texture(const util::Raster &image, const TextureRequest &request) {
  const bool is_integer = image.type == ChannelType::Byte || image.type == ChannelType::Short;
  const bool srgb = request.color_space == ColorSpace::Srgb ||
                    (request.color_space == ColorSpace::Automatic && is_integer);
  const bool straight = request.alpha == AlphaMode::Straight ||
                        (request.alpha == AlphaMode::Automatic && !image.premultiplied);
  const bool premultiply = straight && request.color_space != ColorSpace::Data;
  const bool keep_alpha = request.alpha != AlphaMode::Ignored;

  Texture texture;
  texture.record.width = image.width;
  texture.record.height = image.height;
  texture.record.format =
      (image.channels == 1 ? kernel::TEXTURE_GREY : 0) | (srgb ? kernel::TEXTURE_SRGB : 0);
  switch (image.type) {
  case ChannelType::Byte:
    texture.record.format |= kernel::TEXEL_BYTE;
    convert_texels<UnitChannel<std::uint8_t>>(image, keep_alpha, premultiply, texture);
    break;
  case ChannelType::Short:
    texture.record.format |= kernel::TEXEL_SHORT;
    convert_texels<UnitChannel<std::uint16_t>>(image, keep_alpha, premultiply, texture);
    break;
  case ChannelType::Half:
    texture.record.format |= kernel::TEXEL_HALF;
    convert_texels<HalfChannel>(image, keep_alpha, premultiply, texture);
    break;
  case ChannelType::Float:
    texture.record.format |= kernel::TEXEL_FLOAT;
    convert_texels<FloatChannel>(image, keep_alpha, premultiply, texture);
    break;
  }
  return texture;
}

util::Raster read_or_magenta(const std::string &path, std::string &problem) {
  try {
    if (path.empty()) {
      throw util::InputError({}, "an image node has no filename");
    }
    return util::read_image(path);
  } catch (const util::InputError &error) {
    problem = error.what();
    return {1, 1, 3, ChannelType::Byte, true, {std::byte{255}, std::byte{0}, std::byte{255}}};
  }
}

} // namespace

uint TextureList::add(const TextureRequest &request, const util::Place &place) {
  const auto [entry, is_new] = indices_.try_emplace(request, static_cast<uint>(requests_.size()));
  if (is_new) {
    requests_.emplace_back(request, place);
  }
  return entry->second;
}

void TextureList::load(const std::map<std::string, util::Raster> &in_memory,
                       kernel::FlatScene &flat, util::Log &log) const {
  std::vector<Texture> textures(requests_.size());
  std::vector<std::string> problems(requests_.size());
  tbb::parallel_for(std::size_t{0}, requests_.size(), [&](std::size_t i) {
    const TextureRequest &request = requests_[i].first;
    const auto found = in_memory.find(request.path);
    textures[i] = found != in_memory.end()
                      ? make_texture(found->second, request)
                      : make_texture(read_or_magenta(request.path, problems[i]), request);
  });

  std::size_t total = 0;
  for (const Texture &texture : textures) {
    total += texture.words.size();
  }
  if (total > std::numeric_limits<uint>::max()) {
    throw util::InputError({}, "the scene's textures take more than 16 GiB");
  }
  flat.texture_words.reserve(total);
  for (std::size_t i = 0; i < textures.size(); i++) {
    if (!problems[i].empty()) {
      log.warn_once(requests_[i].second, problems[i] + "; magenta is used instead");
    }
    Texture texture = std::move(textures[i]);
    texture.record.offset = static_cast<uint>(flat.texture_words.size());
    flat.textures.push_back(texture.record);
    flat.texture_words.insert(flat.texture_words.end(), texture.words.begin(), texture.words.end());
  }
}

} // namespace tandem::scene
