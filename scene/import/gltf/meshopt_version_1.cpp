#include "scene/import/gltf/meshopt_version_1.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace tandem::scene::gltf {
namespace {

// A stream is blocks of elements. A block holds each byte of the element as a plane of its own,
// in groups of 16. Every four bytes are a channel, with its own way of taking differences.
constexpr std::size_t group_size = 16;
constexpr std::size_t max_block_elements = 256;
constexpr std::size_t max_block_bytes = 8192;
constexpr std::size_t channel_size = 4;
constexpr std::size_t shortest_tail = 24;

using BytePlane = std::array<std::uint8_t, max_block_elements>;
enum class PlaneCoding { Narrow, Wide, Zero, Literal };
enum ChannelMode { byte_differences, short_differences, exclusive_or };

// Beyond its end it gives zeros, and remembers that.
class ByteStream {
public:
  explicit ByteStream(std::string_view bytes) : bytes_(bytes) {}

  // Returns where they start.
  std::size_t skip(std::size_t count) { return (position_ += count) - count; }
  std::uint8_t next() { return at(skip(1)); }
  // One of the fields of so many bits that are packed from `start` on.
  [[nodiscard]] unsigned field(std::size_t start, std::size_t index, unsigned bits,
                               bool lowest_first) const {
    const std::size_t offset = index * bits % 8;
    return at(start + index * bits / 8) >> (lowest_first ? offset : 8 - bits - offset) &
           ((1U << bits) - 1);
  }
  [[nodiscard]] bool is_overrun() const { return position_ > bytes_.size(); }
  [[nodiscard]] bool is_used_up() const { return position_ == bytes_.size(); }

private:
  [[nodiscard]] std::uint8_t at(std::size_t position) const {
    return position < bytes_.size() ? static_cast<std::uint8_t>(bytes_[position]) : 0;
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
};

// A short field that is all ones stands for a whole byte after the fields.
void read_group(ByteStream &stream, unsigned bits, std::uint8_t *group) {
  const std::size_t start = stream.skip(group_size * bits / 8);
  for (std::size_t i = 0; i < group_size && bits > 0; i++) {
    const unsigned field = stream.field(start, i, bits, bits == 1);
    group[i] = bits < 8 && field == (1U << bits) - 1 ? stream.next() : field;
  }
}

BytePlane read_plane(ByteStream &stream, PlaneCoding coding, std::size_t count) {
  BytePlane plane = {};
  if (coding == PlaneCoding::Literal) {
    std::generate_n(plane.begin(), count, [&] { return stream.next(); });
  } else if (coding != PlaneCoding::Zero) {
    const std::size_t groups = (count + group_size - 1) / group_size;
    const std::size_t header = stream.skip((groups + 3) / 4);
    for (std::size_t i = 0; i < groups; i++) {
      const unsigned step =
          stream.field(header, i, 2, true) + (coding == PlaneCoding::Wide ? 1 : 0);
      read_group(stream, (1U << step) / 2, &plane[i * group_size]);
    }
  }
  return plane;
}

std::uint32_t apply_difference(std::uint32_t previous, std::uint32_t coded, unsigned mode) {
  if (mode % 16 == exclusive_or) {
    return previous ^ std::rotr(coded, static_cast<int>(mode / 16));
  }
  const unsigned bits = mode == byte_differences ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = coded >> shift & mask;
    const std::uint32_t difference = zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2);
    sum |= (((previous >> shift) + difference) & mask) << shift;
  }
  return sum;
}

void decode_block(ByteStream &stream, std::string_view modes, const char *previous,
                  std::span<char> block) {
  const std::size_t stride = modes.size() * channel_size;
  const std::size_t count = block.size() / stride;
  const std::size_t codings = stream.skip(modes.size());
  for (std::size_t start = 0; start < stride; start += channel_size) {
    std::array<std::uint32_t, max_block_elements> coded = {};
    for (std::size_t byte = 0; byte < channel_size; byte++) {
      const auto coding = static_cast<PlaneCoding>(stream.field(codings, start + byte, 2, true));
      const BytePlane plane = read_plane(stream, coding, count);
      for (std::size_t i = 0; i < count; i++) {
        coded[i] |= std::uint32_t{plane[i]} << 8 * byte;
      }
    }
    const auto mode = static_cast<std::uint8_t>(modes[start / channel_size]);
    std::uint32_t value = 0;
    std::memcpy(&value, previous + start, channel_size);
    for (std::size_t i = 0; i < count; i++) {
      value = apply_difference(value, coded[i], mode);
      std::memcpy(&block[i * stride + start], &value, channel_size);
    }
  }
}

// The highest bit of alpha is not part of it, but tells how many bits the others have.
template <class Number> void undo_color_filter(std::span<char> elements) {
  constexpr auto full = static_cast<float>(std::numeric_limits<Number>::max());
  std::array<Number, 4> color = {};
  for (std::size_t start = 0; start < elements.size(); start += sizeof(color)) {
    std::memcpy(color.data(), &elements[start], sizeof(color));
    const auto chroma = [&](int i) -> int {
      return color[i] - (color[i] > full / 2 ? std::numeric_limits<Number>::max() + 1 : 0);
    };
    const int one = std::max((1 << std::bit_width(color[3])) - 1, 1);
    const int alpha = color[3] & one / 2;
    const std::array<int, 4> mixed = {color[0] + chroma(1) - chroma(2), color[0] + chroma(2),
                                      color[0] - chroma(1) - chroma(2), 2 * alpha + alpha % 2};
    std::transform(mixed.begin(), mixed.end(), color.begin(), [&](int number) {
      const float share = static_cast<float>(std::clamp(number, 0, one)) / static_cast<float>(one);
      return static_cast<Number>(std::lround(share * full));
    });
    std::memcpy(&elements[start], color.data(), sizeof(color));
  }
}

} // namespace

bool decode_meshopt_attributes(std::string_view stream, std::size_t stride,
                               std::span<char> elements) {
  // The tail is padding, the element before the first, and the modes.
  const std::size_t channels = stride / channel_size;
  const std::size_t tail = std::max(stride + channels, shortest_tail);
  if (stream.size() <= tail) {
    return false;
  }
  const std::string_view modes = stream.substr(stream.size() - channels);
  if (std::any_of(modes.begin(), modes.end(), [](unsigned char mode) {
        return mode > short_differences && mode % 16 != exclusive_or;
      })) {
    return false;
  }
  ByteStream blocks(stream.substr(1, stream.size() - 1 - tail));
  const std::size_t block_size =
      stride * std::min(max_block_bytes / stride / group_size * group_size, max_block_elements);
  for (std::size_t at = 0; at < elements.size() && !blocks.is_overrun(); at += block_size) {
    decode_block(blocks, modes, at == 0 ? modes.data() - stride : &elements[at - stride],
                 elements.subspan(at, std::min(block_size, elements.size() - at)));
  }
  return blocks.is_used_up();
}

void undo_meshopt_color_filter(std::span<char> elements, std::size_t stride) {
  if (stride == 4) {
    undo_color_filter<std::uint8_t>(elements);
  } else {
    undo_color_filter<std::uint16_t>(elements);
  }
}

} // namespace tandem::scene::gltf
