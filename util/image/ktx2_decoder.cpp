// Khronos' KTX 2.0, with plain texels or BC blocks. Neither Debian 12 nor conda-forge has libktx.
#include "util/image/codec.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <cstring>
#include <stdexcept>

namespace tandem::util {
namespace {

struct KtxHeader {
  std::array<char, 12> signature;
  std::uint32_t vk_format, type_size, width, height, depth, layers, faces, levels, supercompression;
  std::uint32_t descriptor_offset, descriptor_length, keys_offset, keys_length;
  std::uint64_t global_offset, global_length;
};

struct KtxLevel {
  std::uint64_t offset, length, unpacked_length;
};

struct KtxFormat {
  int channels = 0;
  ChannelType type = ChannelType::Byte;
  bool is_bgr = false;
  std::uint32_t dxgi_format = 0; // Of blocks, as a DDS file names them.
  std::size_t block_bytes = 0;
};

std::string_view part_of(std::string_view bytes, std::uint64_t offset, std::uint64_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset) {
    throw std::runtime_error("the file is cut short");
  }
  return bytes.substr(offset, length);
}

template <class Record> Record record_at(std::string_view bytes, std::uint64_t offset) {
  Record record{};
  std::memcpy(&record, part_of(bytes, offset, sizeof(record)).data(), sizeof(record));
  return record;
}

// In the data format descriptor, which follows the list of levels.
constexpr std::uint64_t transfer_place = 14;
constexpr std::uint64_t flags_place = 15;

std::uint8_t descriptor_byte(std::string_view bytes, std::uint64_t place) {
  return record_at<std::uint8_t>(bytes, record_at<KtxHeader>(bytes, 0).descriptor_offset + place);
}

// The numbers are Vulkan's VkFormat.
KtxFormat ktx_format(std::uint32_t number) {
  if (number == 0) {
    throw std::runtime_error(
        "Basis Universal is not supported: convert the file with "
        "'ktx transcode --target rgba8', or use the image that it was made of");
  }
  // Seven kinds of number for each layout, of which the first is UNORM. The last is sRGB in 8
  // bits, and float in 16.
  if (number >= 9 && number <= 50 && (number - 9) % 7 % 6 == 0) {
    constexpr std::array channels = {1, 2, 3, 3, 4, 4};
    const std::uint32_t layout = (number - 9) / 7;
    return {channels[layout], ChannelType::Byte, layout == 3 || layout == 5};
  }
  if (number >= 70 && number <= 97 && (number - 70) % 7 % 6 == 0) {
    return {static_cast<int>(number - 70) / 7 + 1,
            (number - 70) % 7 == 0 ? ChannelType::Short : ChannelType::Half};
  }
  if (number >= 100 && number <= 109 && (number - 100) % 3 == 0) {
    return {static_cast<int>(number - 100) / 3 + 1, ChannelType::Float};
  }
  // BC1 to BC7, as first and last VkFormat and DXGI_FORMAT. BC4 and BC5 must be unsigned.
  constexpr std::array<std::array<std::uint32_t, 3>, 8> blocks = {{{131, 134, 71},
                                                                   {135, 136, 74},
                                                                   {137, 138, 77},
                                                                   {139, 139, 80},
                                                                   {141, 141, 83},
                                                                   {143, 143, 95},
                                                                   {144, 144, 96},
                                                                   {145, 146, 98}}};
  for (const auto &[first, last, dxgi] : blocks) {
    if (number >= first && number <= last) {
      return {.channels = number <= 132 ? 3 : 0,
              .dxgi_format = dxgi,
              .block_bytes = dxgi == 71 || dxgi == 80 ? 8U : 16U};
    }
  }
  throw std::runtime_error(fmt::format(
      "VkFormat {} is not supported, only unsigned or float channels and BC1 to BC7", number));
}

std::vector<std::byte> unpacked(std::string_view packed, std::uint32_t scheme, std::size_t size) {
  if (scheme != 0 && scheme != 2 && scheme != 3) {
    throw std::runtime_error(fmt::format("supercompression scheme {} is not supported", scheme));
  }
  if (scheme == 0) {
    const auto *start = reinterpret_cast<const std::byte *>(part_of(packed, 0, size).data());
    return {start, start + size};
  }
  std::vector<std::byte> bytes(size);
  uLongf length = size;
  const bool is_whole =
      scheme == 2
          ? ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size
          : uncompress(reinterpret_cast<Bytef *>(bytes.data()), &length,
                       reinterpret_cast<const Bytef *>(packed.data()), packed.size()) == Z_OK &&
                length == size;
  if (!is_whole) {
    throw std::runtime_error("its compressed texels are damaged");
  }
  return bytes;
}

// Empty if there is no such key.
std::string_view value_of(std::string_view pairs, std::string_view key) {
  for (std::uint64_t place = 0; place + 4 <= pairs.size();) {
    const std::uint64_t length = record_at<std::uint32_t>(pairs, place);
    const std::string_view pair = part_of(pairs, place + 4, length);
    if (pair.size() > key.size() && pair.substr(0, pair.find('\0')) == key) {
      return pair.substr(key.size() + 1, pair.find('\0', key.size() + 1) - key.size() - 1);
    }
    place += 4 + (length + 3) / 4 * 4;
  }
  return {};
}

// OpenImageIO unpacks blocks only from a DDS file.
std::string as_dds(const Raster &shape, const KtxFormat &format,
                   const std::vector<std::byte> &blocks) {
  // Version 2.4 knows BC1 to BC5 only by their older codes.
  constexpr std::array<std::string_view, 6> codes = {"DXT1", "DXT3", "DXT5",
                                                     "ATI1", "ATI2", "DX10"};
  const std::string_view code = codes[std::min((format.dxgi_format - 71) / 3, 5U)];
  std::array<std::uint32_t, 37> words = {0x20534444,
                                         124,
                                         0x81007,
                                         static_cast<std::uint32_t>(shape.height),
                                         static_cast<std::uint32_t>(shape.width),
                                         static_cast<std::uint32_t>(blocks.size())};
  words[19] = 32; // The pixel format's size,
  words[20] = 4;  // and its flag for a code.
  std::memcpy(&words[21], code.data(), code.size());
  words[27] = 0x1000; // A texture,
  words[32] = format.dxgi_format;
  words[33] = 3; // of two dimensions,
  words[35] = 1; // alone.
  return std::string(reinterpret_cast<const char *>(words.data()),
                     code == "DX10" ? sizeof(words) : 128)
      .append(reinterpret_cast<const char *>(blocks.data()), blocks.size());
}

// Each letter of `pattern` is one of "rgba01", and gives a channel of the result.
Raster swizzled(const Raster &image, std::string_view pattern) {
  const std::size_t size = channel_bytes(image.type);
  const std::uint32_t one = image.type == ChannelType::Float  ? 0x3f800000
                            : image.type == ChannelType::Half ? 0x3c00
                                                              : 0xffff;
  Raster result = {image.width, image.height, static_cast<int>(pattern.size()), image.type,
                   image.premultiplied};
  add_rows(result, image.height);
  for (std::size_t c = 0; c < pattern.size(); c++) {
    const std::size_t from = std::string_view("rgba").find(pattern[c]);
    const bool is_stored = from < static_cast<std::size_t>(image.channels);
    if (!is_stored && pattern[c] != '1' && pattern[c] != 'a') {
      continue;
    }
    for (std::size_t i = 0; i < result.bytes.size() / size / pattern.size(); i++) {
      const void *stored = is_stored ? &image.bytes[(i * image.channels + from) * size] : nullptr;
      std::memcpy(&result.bytes[(i * pattern.size() + c) * size], is_stored ? stored : &one, size);
    }
  }
  return result;
}

void orient(Raster &image, std::string_view orientation) {
  if (orientation.starts_with('l')) {
    throw std::runtime_error("rows that run from right to left are not supported");
  }
  const std::size_t size = row_bytes(image);
  for (int y = 0; orientation.starts_with("ru") && y < image.height / 2; y++) {
    std::byte *row = image.bytes.data() + y * size;
    std::swap_ranges(row, row + size, image.bytes.data() + (image.height - 1 - y) * size);
  }
}

} // namespace

Raster decode_ktx2(std::string_view bytes, const SizeCheck &check_size,
                   const ImageCodecs &(*codecs)()) {
  const auto header = record_at<KtxHeader>(bytes, 0);
  if (header.width == 0 || header.depth > 1 || header.layers > 1 || header.faces != 1) {
    throw std::runtime_error("it is empty, a volume, an array or a cube map");
  }
  const KtxFormat format = ktx_format(header.vk_format);
  const std::uint32_t height = std::max(header.height, 1U);
  const int last_level = static_cast<int>(std::clamp(header.levels, 1U, 31U)) - 1;
  const int level = std::min(check_size(header.width, height), last_level);
  Raster image = {size_at_level(static_cast<int>(header.width), level),
                  size_at_level(static_cast<int>(height), level), format.channels, format.type};
  const std::size_t size = format.dxgi_format != 0 ? format.block_bytes * ((image.width + 3) / 4) *
                                                         ((image.height + 3) / 4)
                                                   : row_bytes(image) * image.height;
  const auto entry = record_at<KtxLevel>(bytes, sizeof(header) + level * sizeof(KtxLevel));
  image.bytes = unpacked(part_of(bytes, entry.offset, entry.length), header.supercompression, size);
  if (format.dxgi_format != 0) {
    image = codecs().decode(as_dds(image, format, image.bytes), "dds",
                            [](std::int64_t, std::int64_t) { return 0; });
    if (format.channels == 3) {
      image = swizzled(image, "rgb");
    }
  } else if (format.is_bgr) {
    image = swizzled(image, std::string_view("bgra").substr(0, format.channels));
  }

  const std::string_view pairs = part_of(bytes, header.keys_offset, header.keys_length);
  orient(image, value_of(pairs, "KTXorientation"));
  if (const std::string_view pattern = value_of(pairs, "KTXswizzle"); pattern.size() == 4) {
    image = swizzled(image, pattern);
  } else if (image.channels == 2) {
    image = swizzled(image, "rgb");
  }
  image.premultiplied = (descriptor_byte(bytes, flags_place) & 1) != 0;
  return image;
}

bool ktx2_is_linear(std::string_view start) {
  try {
    return descriptor_byte(start, transfer_place) == 1;
  } catch (const std::runtime_error &) {
    return false;
  }
}

} // namespace tandem::util
