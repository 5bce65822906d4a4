#include "util/image/codec.h"

#include <png.h>

#include <bit>
#include <cstring>
#include <stdexcept>

namespace tandem::util {
namespace {

// libpng reports an error by a long jump back into decode(), so no frame between may need
// unwinding.
class PngDecoder {
public:
  explicit PngDecoder(std::string_view bytes)
      : rest_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, ignore)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder &) = delete;
  PngDecoder &operator=(const PngDecoder &) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Raster decode(const SizeCheck &check_size) {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    check_header(check_size);
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw std::runtime_error(problem_);
    }
    read_header();
    check_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    read_pixels();
    return std::move(image_);
  }

private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngDecoder *>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  static void ignore(png_structp, png_const_charp) {}

  static void supply(png_structp png, png_bytep target, std::size_t count) {
    std::string_view &rest = static_cast<PngDecoder *>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) {
      png_error(png, "the file is cut short");
    }
    std::memcpy(target, rest.data(), count);
    rest.remove_prefix(count);
  }

  // libpng tells the size only if all up to the pixels is sound, and the size is within its limits.
  void check_header(const SizeCheck &check_size) const {
    if (rest_.size() >= 24 && rest_.substr(12, 4) == "IHDR") {
      const auto *start = reinterpret_cast<png_const_bytep>(rest_.data());
      check_size(png_get_uint_32(start + 16), png_get_uint_32(start + 20));
    }
  }

  void read_header() {
    png_set_read_fn(png_, this, supply);
    // Skips all but the palette, its transparency and the pixels.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
  }

  void read_pixels() {
    png_set_expand(png_);
    if constexpr (std::endian::native == std::endian::little) {
      png_set_swap(png_);
    }
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    image_.width = static_cast<int>(png_get_image_width(png_, info_));
    image_.height = static_cast<int>(png_get_image_height(png_, info_));
    image_.channels = png_get_channels(png_, info_);
    image_.type = png_get_bit_depth(png_, info_) == 16 ? ChannelType::Short : ChannelType::Byte;
    for (int pass = 0; pass < passes; pass++) {
      for (int y = 0; y < image_.height; y++) {
        std::byte *row = pass == 0 ? add_rows(image_, 1) : &image_.bytes[y * row_bytes(image_)];
        png_read_row(png_, reinterpret_cast<png_bytep>(row), nullptr);
      }
    }
  }

  std::string_view rest_;
  std::string problem_;
  Raster image_;
  png_structp png_;
  png_infop info_;
};

} // namespace

Raster decode_png(std::string_view bytes, const SizeCheck &check_size) {
  return PngDecoder(bytes).decode(check_size);
}

} // namespace tandem::util
