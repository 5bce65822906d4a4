#include "util/image/image.h"

#include "util/error.h"
#include "util/files.h"
#include "util/image/codec.h"
#include "util/image/decode.h"
#include "util/text.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace tandem::util {
namespace {

using namespace std::string_view_literals;

// The module is never unloaded: OpenImageIO keeps threads of its own.
const ImageCodecs &codecs() {
  const std::filesystem::path path = installed_file("lib/tandem/tandem-imageio.so");
  void *module = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void *table = module != nullptr ? ::dlsym(module, image_codecs_symbol) : nullptr;
  if (table == nullptr) {
    const char *cause = ::dlerror();
    throw Error(std::string("cannot load the image codecs: ") + (cause != nullptr ? cause : ""));
  }
  return *static_cast<const ImageCodecs *>(table);
}

// Targa has no signature, but few values are allowed for its kind of colour map, of image and of
// pixel.
bool looks_like_targa(std::string_view start) {
  const auto is_one_of = [&](std::size_t place, std::string_view values) {
    return values.find(start[place]) != std::string_view::npos;
  };
  return start.size() >= image_signature_bytes && is_one_of(1, "\x00\x01"sv) &&
         is_one_of(2, "\x01\x02\x03\x09\x0a\x0b") && is_one_of(16, "\x08\x0f\x10\x18\x20");
}

// A plain colour packs into almost nothing, so any file may hold 8192 by 8192 pixels. Beyond that,
// deflate gives at most some 8000 pixels for a byte; and what is over 16384 by 16384 has detail.
std::int64_t most_pixels_in(std::size_t file_size) {
  const auto bytes = static_cast<std::int64_t>(file_size);
  return std::min({(1 << 26) + 8192 * bytes, (1 << 28) + 32 * bytes, most_image_pixels});
}

// OpenImageIO unpacks a compressed BMP as it opens it.
void check_bmp_size(std::string_view bytes, const SizeCheck &check_size) {
  std::array<std::int32_t, 3> header{}; // Its length, the width, and the height or its negative.
  constexpr std::size_t start = 14;
  constexpr int shortest_with_compression = 16;
  if (bytes.size() >= start + sizeof(header)) {
    std::memcpy(header.data(), bytes.data() + start, sizeof(header));
  }
  if (header[0] >= shortest_with_compression) {
    check_size(std::abs(std::int64_t{header[1]}), std::abs(std::int64_t{header[2]}));
  }
}

Raster decode_as(const std::string &format, std::string_view bytes, const SizeCheck &check_size) {
  if (format == "png") {
    return decode_png(bytes, check_size);
  }
  if (format == "jpg") {
    return decode_jpeg(bytes, check_size);
  }
  if (format == "webp") {
    return decode_webp(bytes, check_size);
  }
  if (format == "bmp") {
    check_bmp_size(bytes, check_size);
  }
  return codecs().decode(bytes, format, check_size);
}

} // namespace

// Left to itself, OpenImageIO tries every plug-in it has on a bad file, video and DICOM included.
std::string image_format(std::string_view start, const std::string &name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> signatures = {{
      {"\x89PNG"sv, "png"},
      {"\xff\xd8\xff"sv, "jpg"},
      {"\x76\x2f\x31\x01"sv, "exr"},
      {"#?"sv, "hdr"},
      {"II*\0"sv, "tif"},
      {"MM\0*"sv, "tif"},
      {"II+\0"sv, "tif"},
      {"MM\0+"sv, "tif"},
      {"RIFF"sv, "webp"},
      {"BM"sv, "bmp"},
      {"DDS "sv, "dds"},
  }};
  for (const auto &[signature, format] : signatures) {
    if (start.starts_with(signature)) {
      return std::string(format);
    }
  }
  return lower_case(name).ends_with(".tga") || looks_like_targa(start) ? "tga" : "";
}

std::string require_image_format(std::string_view start, const std::string &name) {
  std::string format = image_format(start, name);
  if (format.empty()) {
    throw InputError({name}, "not a PNG, JPEG, EXR, HDR, TIFF, WebP, BMP, DDS or TGA image");
  }
  return format;
}

bool may_have_alpha(std::string_view start) {
  const std::string format = image_format(start, "");
  constexpr std::size_t png_color_type = 25;
  constexpr int png_alpha_bit = 4;
  if (format != "png" || start.size() <= png_color_type) {
    return format != "jpg";
  }
  // A tRNS chunk, which makes some colours transparent, must come before the pixels.
  return (start[png_color_type] & png_alpha_bit) != 0 ||
         start.find("tRNS") != std::string_view::npos ||
         start.find("IDAT") == std::string_view::npos;
}

Raster decode_image(std::string_view bytes, const std::string &name) {
  const std::string format = require_image_format(bytes, name);
  const auto check_size = [&](std::int64_t width, std::int64_t height) {
    const std::int64_t most = most_pixels_in(bytes.size());
    if (height > 0 && width > most / height) {
      throw AbsurdImage({name},
                        fmt::format("the image claims to be {} by {} pixels, but a file of {} "
                                    "bytes may have at most {} in all",
                                    width, height, bytes.size(), most));
    }
  };
  try {
    return decode_as(format, bytes, check_size);
  } catch (const Error &) {
    throw;
  } catch (const std::exception &error) {
    throw InputError({name}, std::string("cannot decode the image: ") + error.what());
  }
}

Raster read_image(const std::filesystem::path &path) {
  // A large file of another kind is not read.
  require_image_format(read_file(path, image_signature_bytes), path.string());
  return decode_image(read_file(path), path.string());
}

void write_image(const std::filesystem::path &path, const std::string &format, const Raster &image,
                 const std::string &comment) {
  const ImageCodecs &module = codecs();
  std::string bytes;
  try {
    bytes = module.encode(image, format, comment);
  } catch (const std::runtime_error &error) {
    throw InputError({path.string()}, std::string("cannot encode the image: ") + error.what());
  }
  write_file(path, bytes);
}

void load_image_codecs() {
  codecs();
}

} // namespace tandem::util
