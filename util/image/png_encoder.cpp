#include "util/image/codec.h"

#include <png.h>
#include <zlib.h>

#include <bit>
#include <stdexcept>

namespace tandem::util {
namespace {

// libpng reports an error by a long jump back into encode(), so no frame between may need
// unwinding.
class PngEncoder {
public:
  explicit PngEncoder(const ImageTags &tags)
      : tags_(tags), png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, ignore)),
        info_(png_create_info_struct(png_)) {}
  PngEncoder(const PngEncoder &) = delete;
  PngEncoder &operator=(const PngEncoder &) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  std::string encode(const Raster &image) {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw std::runtime_error(problem_);
    }
    png_set_write_fn(png_, this, append, [](png_structp) {});
    write_header(image);
    if constexpr (std::endian::native == std::endian::little) {
      png_set_swap(png_);
    }
    for (int y = 0; y < image.height; y++) {
      png_write_row(png_, reinterpret_cast<png_const_bytep>(&image.bytes[y * row_bytes(image)]));
    }
    png_write_end(png_, nullptr);
    return std::move(bytes_);
  }

private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngEncoder *>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  static void ignore(png_structp, png_const_charp) {}

  static void append(png_structp png, png_bytep bytes, std::size_t count) {
    try {
      static_cast<PngEncoder *>(png_get_io_ptr(png))
          ->bytes_.append(reinterpret_cast<const char *>(bytes), count);
      return;
    } catch (const std::bad_alloc &) {
      // It must not pass through libpng, and a long jump must not leave a handler.
    }
    png_error(png, "out of memory");
  }

  void write_header(const Raster &image) {
    constexpr std::array kinds = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                  PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_IHDR(png_, info_, image.width, image.height, image.type == ChannelType::Byte ? 8 : 16,
                 kinds.at(image.channels - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    // Noise has no repeats to search for. This is four times as fast as libpng's usual way, and
    // gives renders about 6% more bytes.
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png_, Z_RLE);
    add_text("Software", "Tandem");
    if (!tags_.comment.empty()) {
      add_text("Description", tags_.comment.c_str());
    }
    const std::optional<ColorEncoding> &encoding = tags_.encoding;
    if (encoding && !encoding->is_hdr()) {
      describe(*encoding);
    }
    png_write_info(png_, info_);
    if (encoding && encoding->is_hdr()) {
      // The third edition's chunk: primaries, transfer, RGB and full range.
      const std::array<png_byte, 4> codes = {static_cast<png_byte>(encoding->primaries),
                                             static_cast<png_byte>(encoding->transfer), 0, 1};
      png_write_chunk(png_, reinterpret_cast<png_const_bytep>("cICP"), codes.data(), codes.size());
    }
  }

  void add_text(const char *key, const char *text) {
    png_text entry{};
    entry.compression = PNG_TEXT_COMPRESSION_NONE;
    entry.key = const_cast<char *>(key);
    entry.text = const_cast<char *>(text);
    png_set_text(png_, info_, &entry, 1);
  }

  // Some programs read only the profile, and some only the gamma and primaries.
  void describe(const ColorEncoding &encoding) {
    if (encoding == ColorEncoding{}) {
      return png_set_sRGB_gAMA_and_cHRM(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    const std::array<double, 8> xy = chromaticities(encoding.primaries);
    png_set_gAMA(png_, info_, 1 / encoding.gamma);
    png_set_cHRM(png_, info_, xy[0], xy[1], xy[2], xy[3], xy[4], xy[5], xy[6], xy[7]);
    profile_ = icc_profile(encoding);
    png_set_iCCP(png_, info_, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                 reinterpret_cast<png_const_bytep>(profile_.data()),
                 static_cast<png_uint_32>(profile_.size()));
  }

  const ImageTags &tags_;
  std::string profile_;
  std::string problem_;
  std::string bytes_;
  png_structp png_;
  png_infop info_;
};

} // namespace

std::string encode_png(const Raster &image, const ImageTags &tags) {
  if (image.type != ChannelType::Byte && image.type != ChannelType::Short) {
    throw std::runtime_error("a PNG holds only whole numbers");
  }
  return PngEncoder(tags).encode(image);
}

} // namespace tandem::util
