#include "scene/compile/textures/mip_levels.h"

#include "kernel/math/color.h"
#include "scene/compile/textures/channels.h"

#include <oneapi/tbb/parallel_for.h>

#include <array>
#include <cstring>

namespace tandem::scene {
namespace {

using kernel::uint;
using ByteChannel = UnitChannel<std::uint8_t>;
using ShortChannel = UnitChannel<std::uint16_t>;

template <class Work> auto with_channel_type(uint format, const Work &work) {
  switch (format & kernel::TEXTURE_TEXEL_MASK) {
  case kernel::TEXEL_BYTE:
    return work(ByteChannel{});
  case kernel::TEXEL_SHORT:
    return work(ShortChannel{});
  case kernel::TEXEL_HALF:
    return work(HalfChannel{});
  default:
    return work(FloatChannel{});
  }
}

std::size_t channels_of(uint format) {
  return (format & kernel::TEXTURE_GREY) != 0 ? 1 : 4;
}

// The source's texels that one of a level covers, along one axis.
struct BoxSpan {
  BoxSpan(uint place, uint level_size, int source_size)
      : width(static_cast<double>(source_size) / level_size), low(place % level_size * width),
        first(static_cast<int>(low)),
        end(std::min(static_cast<int>(std::ceil(low + width)), source_size)) {}

  [[nodiscard]] float weight(int texel) const {
    return static_cast<float>(
        (std::min<double>(texel + 1, low + width) - std::max<double>(texel, low)) / width);
  }

  double width, low;
  int first, end;
};

// Colour is averaged as light. The kernel divides an sRGB texel by its alpha before it decodes it.
template <class Channel, std::size_t Count> class BoxFilter {
public:
  using Texel = std::array<float, Count>;

  BoxFilter(const Texels &source, const kernel::KernelTile &tile)
      : source_(source), tile_(tile),
        decodes_((source.format & kernel::TEXTURE_SRGB) != 0 &&
                 source.size.texels() != std::size_t{tile.level_width} * tile.level_height) {}

  void fill_row(uint row, float *out) const {
    const BoxSpan up(tile_.bottom + row, tile_.level_height, source_.size.height);
    for (uint column = 0; column < tile_.columns; column++) {
      const BoxSpan across(tile_.left + column, tile_.level_width, source_.size.width);
      // By differences, so that an opaque image keeps an alpha of exactly 1.
      const Texel first = light_at(across.first, up.first);
      Texel sum{};
      for (int y = up.first; y < up.end; y++) {
        const float row_weight = up.weight(y);
        for (int x = across.first; x < across.end; x++) {
          const Texel texel = light_at(x, y);
          const float weight = row_weight * across.weight(x);
          for (std::size_t c = 0; c < Count; c++) {
            sum[c] += (texel[c] - first[c]) * weight;
          }
        }
      }
      for (std::size_t c = 0; c < Count; c++) {
        sum[c] += first[c];
      }
      std::ranges::copy(decodes_ ? through(kernel::linear_to_srgb, sum) : sum,
                        out + column * Count);
    }
  }

private:
  static constexpr std::size_t colors = std::min<std::size_t>(Count, 3);

  [[nodiscard]] float coverage(const Texel &texel) const {
    return Count == 4 && source_.is_premultiplied && texel.back() > 0 ? texel.back() : 1;
  }

  template <class Curve> [[nodiscard]] Texel through(Curve curve, Texel texel) const {
    const float alpha = coverage(texel);
    const float inverse = 1 / alpha;
    for (std::size_t c = 0; c < colors; c++) {
      texel[c] = curve(texel[c] * inverse) * alpha;
    }
    return texel;
  }

  [[nodiscard]] Texel stored_at(int x, int y) const {
    const auto *stored = reinterpret_cast<const typename Channel::Stored *>(source_.words.data()) +
                         (static_cast<std::size_t>(y) * source_.size.width + x) * Count;
    Texel texel{};
    for (std::size_t c = 0; c < Count; c++) {
      texel[c] = Channel::read(stored[c]);
    }
    return texel;
  }

  // A look-up blends sRGB texels before it decodes them, which darkens fine detail. A blend at the
  // points of Gauss's two-point rule does so by as much.
  [[nodiscard]] Texel light_at(int x, int y) const {
    Texel texel = stored_at(x, y);
    if (!decodes_) {
      return texel;
    }
    constexpr float share = 0.21132487f;
    const int other_x = std::min(x ^ 1, source_.size.width - 1);
    const int other_y = std::min(y ^ 1, source_.size.height - 1);
    const Texel beside = stored_at(other_x, y);
    const Texel above = stored_at(x, other_y);
    const Texel across = stored_at(other_x, other_y);
    for (std::size_t c = 0; c < Count; c++) {
      texel[c] = kernel::interpolate(kernel::interpolate(texel[c], beside[c], share),
                                     kernel::interpolate(above[c], across[c], share), share);
    }
    return through([](float value) { return kernel::srgb_to_linear(value); }, texel);
  }

  const Texels &source_;
  const kernel::KernelTile &tile_;
  bool decodes_;
};

std::vector<float> filtered_values(const Texels &source, const kernel::KernelTile &tile) {
  const std::size_t row_values = tile.columns * channels_of(source.format);
  std::vector<float> values(row_values * tile.rows);
  const auto fill = [&](const auto &filter) {
    tbb::parallel_for(uint{0}, tile.rows,
                      [&](uint row) { filter.fill_row(row, &values[row * row_values]); });
  };
  with_channel_type(source.format, [&]<class Channel>(Channel) {
    if (channels_of(source.format) == 1) {
      fill(BoxFilter<Channel, 1>(source, tile));
    } else {
      fill(BoxFilter<Channel, 4>(source, tile));
    }
  });
  return values;
}

// Half floats would turn a smooth height into steps, and lose the digits of a very dark colour.
uint narrowest_type(const Texels &source, const std::vector<float> &values) {
  const uint type = source.format & kernel::TEXTURE_TEXEL_MASK;
  if (type != kernel::TEXEL_FLOAT) {
    return type;
  }
  const auto [least, most] = std::ranges::minmax(values);
  if (source.is_data || channels_of(source.format) == 1) {
    const bool is_in_range = least >= 0 && most <= 1 && (most == 0 || most > 0.01f);
    return is_in_range ? uint{kernel::TEXEL_SHORT} : type;
  }
  float brightest = 0;
  for (std::size_t i = 0; i < values.size(); i++) {
    brightest = std::max(brightest, i % 4 == 3 ? 0 : std::abs(values[i]));
  }
  return brightest == 0 || (brightest > 1e-3f && brightest < 65504) ? uint{kernel::TEXEL_HALF}
                                                                    : type;
}

uint tile_format(const Texels &source, const kernel::KernelTile &tile,
                 const std::vector<float> &values) {
  const uint format =
      (source.format & ~uint{kernel::TEXTURE_TEXEL_MASK}) | narrowest_type(source, values);
  bool decodes_first = (format & kernel::TEXTURE_SRGB) != 0 &&
                       std::size_t{tile.level_width} * tile.level_height < source.size.texels();
  // A colour that is multiplied by its alpha must be divided by that first.
  const bool is_multiplied = source.is_premultiplied && channels_of(format) == 4;
  for (std::size_t i = 3; decodes_first && is_multiplied && i < values.size(); i += 4) {
    decodes_first = values[i] == 1;
  }
  return decodes_first ? (format & ~uint{kernel::TEXTURE_SRGB}) | kernel::TEXTURE_SRGB_FIRST
                       : format;
}

// A multiple of four.
std::vector<uint> encoded_words(const std::vector<float> &values, uint type) {
  return with_channel_type(type, [&]<class Channel>(Channel) {
    using Stored = typename Channel::Stored;
    std::vector<uint> words((values.size() * sizeof(Stored) + 15) / 16 * 4);
    std::ranges::transform(values, reinterpret_cast<Stored *>(words.data()), [&](float value) {
      return Channel::write(type <= kernel::TEXEL_SHORT ? kernel::saturate(value) : value);
    });
    return words;
  });
}

} // namespace

std::size_t texel_bytes(uint format) {
  return channels_of(format) * with_channel_type(format, []<class Channel>(Channel) {
           return sizeof(typename Channel::Stored);
         });
}

Texels shrunk(const Texels &source, ImageSize size) {
  const auto width = static_cast<uint>(size.width);
  const auto height = static_cast<uint>(size.height);
  const std::vector<float> values = filtered_values(
      source, {.level_width = width, .level_height = height, .columns = width, .rows = height});
  const uint type = narrowest_type(source, values);
  return {size, (source.format & ~uint{kernel::TEXTURE_TEXEL_MASK}) | type, source.is_premultiplied,
          source.is_data, encoded_words(values, type)};
}

std::vector<uint> tiled_words(const Texels &source, const TileLayout &layout) {
  std::vector<kernel::KernelTile> tiles = layout.tiles;
  std::vector<std::vector<uint>> texels(tiles.size());
  tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t i) {
    const std::vector<float> values = filtered_values(source, tiles[i]);
    tiles[i].format = tile_format(source, tiles[i], values);
    texels[i] = encoded_words(values, tiles[i].format & kernel::TEXTURE_TEXEL_MASK);
  });
  std::vector<std::size_t> starts = {(layout.cell_tiles.size() + 3) / 4 * 4};
  for (const std::vector<uint> &part : texels) {
    starts.push_back(starts.back() + TILE_WORDS + part.size());
  }
  std::vector<uint> words(starts.back());
  std::ranges::transform(layout.cell_tiles, words.begin(),
                         [&](uint tile) { return static_cast<uint>(starts[tile]); });
  for (std::size_t i = 0; i < tiles.size(); i++) {
    std::memcpy(&words[starts[i]], &tiles[i], sizeof(kernel::KernelTile));
    std::ranges::copy(texels[i], &words[starts[i] + TILE_WORDS]);
  }
  return words;
}

} // namespace tandem::scene
