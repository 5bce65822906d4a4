#include "util/image/image.h"

#include "util/error.h"
#include "util/files.h"
#include "util/image/codec.h"
#include "util/image/decode.h"
#include "util/image/exr.h"
#include "util/os/library.h"
#include "util/os/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace tandem::util {
namespace {

using namespace std::string_view_literals;

const void *open_codec_table() {
  const auto path = installed_file("lib/tandem") / module_file_name("tandem-imageio");
  std::string cause = path.string() + " lacks " + image_codecs_symbol;
  try {
    const SharedLibrary module(path, SharedLibrary::Binding::Lazy);
    if (const void *table = module.find(image_codecs_symbol)) {
      return table;
    }
  } catch (const Error &error) {
    cause = error.what();
  }
  throw Error("cannot load the image codecs: " + cause);
}

const ImageCodecs &load_codecs() {
  // Its libraries map over 400 MiB on Debian, and some crash or hang as they start if what is left
  // does not suffice.
  constexpr std::size_t room_to_load = std::size_t{512} << 20;
  const int threads = exr_threads();
  if (!has_memory_for(room_to_load)) {
    throw Error("out of memory: loading the image codecs takes 512 MiB of address space");
  }
  const auto &loaded = *static_cast<const ImageCodecs *>(open_codec_table());
  loaded.set_exr_threads(threads);
  return loaded;
}

const ImageCodecs &codecs() {
  static const ImageCodecs &loaded = load_codecs();
  return loaded;
}

// The format that a file declares in its first bytes, or empty.
std::string declared_format(std::string_view start) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> signatures = {{
      {"\x89PNG"sv, "png"},
      {"\xff\xd8\xff"sv, "jpg"},
      {"\x76\x2f\x31\x01"sv, "exr"},
      {"#?"sv, "hdr"},
      {"II*\0"sv, "tif"},
      {"MM\0*"sv, "tif"},
      {"II+\0"sv, "tif"},
      {"MM\0+"sv, "tif"},
      {"BM"sv, "bmp"},
      {"DDS "sv, "dds"},
      {"\xabKTX 20\xbb"sv, "ktx2"},
  }};
  for (const auto &[signature, format] : signatures) {
    if (start.starts_with(signature)) {
      return std::string(format);
    }
  }
  // Sound and video come in RIFF too.
  return start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP" ? "webp"
                                                                                         : "";
}

// The libraries report a failed allocation as they do a damaged file. malloc() leaves a trace in
// errno, but not from OpenEXR's threads; so a file is blamed only if there is room to decode it.
void throw_if_memory_ran_out(std::int64_t pixels, const std::string &name) {
  constexpr std::size_t working_bytes = std::size_t{64} << 20;
  constexpr std::size_t max_bytes_a_pixel = 16;
  if (errno == ENOMEM ||
      !has_memory_for(working_bytes + max_bytes_a_pixel * static_cast<std::size_t>(pixels))) {
    throw Error(Place{name}.describe("out of memory while decoding the image"));
  }
}

// A plain colour packs into almost nothing, so any file may hold 8192 by 8192 pixels. Beyond that,
// deflate gives at most some 8000 pixels for a byte; and what is over 16384 by 16384 has detail.
std::int64_t max_pixels_in(std::size_t file_size) {
  const auto bytes = static_cast<std::int64_t>(file_size);
  return std::min({(1 << 26) + 8192 * bytes, (1 << 28) + 32 * bytes, max_image_pixels});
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

Raster decode_as(const std::string &format, std::string_view bytes, const SizeCheck &check_size,
                 bool is_strict) {
  if (format == "png") {
    return decode_png(bytes, check_size);
  }
  if (format == "jpg") {
    return decode_jpeg(bytes, check_size, is_strict);
  }
  if (format == "webp") {
    return decode_webp(bytes, check_size);
  }
  if (format == "ktx2") {
    return decode_ktx2(bytes, check_size, codecs);
  }
  if (format == "bmp") {
    check_bmp_size(bytes, check_size);
  }
  return codecs().decode(bytes, format, check_size);
}

} // namespace

// Left to itself, OpenImageIO tries every plug-in it has on a bad file, video and DICOM included.
// Targa alone has no signature, so its reader is asked.
std::string image_format(std::string_view start) {
  const std::string format = declared_format(start);
  return format.empty() && codecs().opens(start.substr(0, image_signature_bytes), "tga") ? "tga"
                                                                                         : format;
}

void prepare_to_decode(std::string_view start) {
  const std::string format = declared_format(start);
  if (format != "png" && format != "jpg" && format != "webp") {
    codecs();
  }
}

std::string require_image_format(std::string_view start, const std::string &name) {
  std::string format = image_format(start);
  if (format.empty()) {
    throw InputError({name}, "not a PNG, JPEG, EXR, HDR, TIFF, WebP, BMP, DDS, KTX2 or TGA image");
  }
  return format;
}

bool may_have_alpha(std::string_view start) {
  const std::string format = declared_format(start);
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

bool declares_linear(std::string_view start) {
  return declared_format(start) == "ktx2" && ktx2_is_linear(start);
}

Raster decode_image(std::string_view bytes, const std::string &name, bool is_strict,
                    const LevelChoice &choose_level) {
  const std::string format = require_image_format(bytes, name);
  prepare_to_decode(bytes);
  std::int64_t pixels = 0;
  const auto check_size = [&](std::int64_t width, std::int64_t height) {
    const std::int64_t most = max_pixels_in(bytes.size());
    if (height > 0 && width > most / height) {
      throw AbsurdImage({name},
                        fmt::format("the image claims to be {} by {} pixels, but a file of {} "
                                    "bytes may have at most {} in all",
                                    width, height, bytes.size(), most));
    }
    pixels = width * height;
    return choose_level ? choose_level(width, height) : 0;
  };
  try {
    errno = 0;
    return decode_as(format, bytes, check_size, is_strict);
  } catch (const Error &) {
    throw;
  } catch (const std::bad_alloc &) {
    throw Error(Place{name}.describe("out of memory while decoding the image"));
  } catch (const std::system_error &error) {
    // Such as a thread that could not start.
    throw Error(Place{name}.describe(std::string("the system failed while decoding the image: ") +
                                     error.what()));
  } catch (const std::exception &error) {
    throw_if_memory_ran_out(pixels, name);
    throw InputError({name}, std::string("cannot decode the image: ") + error.what());
  }
}

Raster read_image(const std::filesystem::path &path, const LevelChoice &choose_level) {
  // A large file of another kind is not read.
  require_image_format(read_file(path, image_signature_bytes), path.string());
  return decode_image(read_file(path), path.string(), false, choose_level);
}

void write_image(const std::filesystem::path &path, const std::string &format,
                 const Raster &image) {
  write_image(path, format, image, {});
}

void write_image(const std::filesystem::path &path, const std::string &format, const Raster &image,
                 const ImageTags &tags) {
  std::string bytes;
  try {
    bytes = format == "png"   ? encode_png(image, tags)
            : format == "jpg" ? encode_jpeg(image, tags)
                              : codecs().encode(image, format);
  } catch (const std::runtime_error &error) {
    throw InputError({path.string()}, std::string("cannot encode the image: ") + error.what());
  }
  write_file(path, bytes);
}

void load_image_codecs() {
  codecs();
}

} // namespace tandem::util
