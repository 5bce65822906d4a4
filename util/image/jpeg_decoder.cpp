#include "util/image/codec.h"

#include <array>
#include <csetjmp>
#include <cstdio>
#include <stdexcept>

// They need <cstdio> first, and this order.
#include <jpeglib.h>

#include <jerror.h>

namespace tandem::util {
namespace {

// Real files have about ten. Each costs a pass over the image, and may be only a few bytes long.
constexpr int max_jpeg_scans = 100;

// libjpeg's errors jump back into decode(), so no frame between may need unwinding.
class JpegDecoder {
public:
  explicit JpegDecoder(bool is_strict) : is_strict_(is_strict) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
  }
  JpegDecoder(const JpegDecoder &) = delete;
  JpegDecoder &operator=(const JpegDecoder &) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  Raster decode(std::string_view bytes, const SizeCheck &check_size) {
    if (setjmp(escape_) != 0) {
      // libjpeg has a limit of its own, and a header may lie in a file that is damaged too.
      check_size(jpeg_.image_width, jpeg_.image_height);
      throw std::runtime_error(problem_.data());
    }
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char *>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg_, TRUE);
    check_size(jpeg_.image_width, jpeg_.image_height);
    read_pixels();
    if (is_strict_) {
      jpeg_finish_decompress(&jpeg_);
    }
    return std::move(image_);
  }

private:
  static JpegDecoder &owner(j_common_ptr jpeg) {
    return *static_cast<JpegDecoder *>(jpeg->client_data);
  }

  static void on_error(j_common_ptr jpeg) {
    jpeg->err->format_message(jpeg, owner(jpeg).problem_.data());
    std::longjmp(owner(jpeg).escape_, 1);
  }

  // Stray bytes and a missing end marker do no harm, but missing pixels would be grey.
  static void on_message(j_common_ptr jpeg, int level) {
    if (jpeg->err->msg_code == JWRN_HIT_MARKER || (level < 0 && owner(jpeg).is_strict_)) {
      on_error(jpeg);
    }
  }

  static void on_progress(j_common_ptr jpeg) {
    JpegDecoder &decoder = owner(jpeg);
    if (decoder.jpeg_.input_scan_number > max_jpeg_scans) {
      std::snprintf(decoder.problem_.data(), decoder.problem_.size(), "it has more than %d scans",
                    max_jpeg_scans);
      std::longjmp(decoder.escape_, 1);
    }
  }

  void read_pixels() {
    jpeg_start_decompress(&jpeg_);
    const bool is_cmyk = jpeg_.out_color_space == JCS_CMYK;
    if (!is_cmyk && jpeg_.output_components != 1 && jpeg_.output_components != 3) {
      throw std::runtime_error("its channels are not grey, RGB or CMYK");
    }
    image_.width = static_cast<int>(jpeg_.output_width);
    image_.height = static_cast<int>(jpeg_.output_height);
    image_.channels = is_cmyk ? 3 : jpeg_.output_components;
    inks_.resize(is_cmyk ? std::size_t{4} * image_.width : 0);
    for (int y = 0; y < image_.height; y++) {
      auto *row = reinterpret_cast<JSAMPLE *>(add_rows(image_, 1));
      JSAMPLE *target = is_cmyk ? inks_.data() : row;
      jpeg_read_scanlines(&jpeg_, &target, 1);
      mix_inks(row);
    }
  }

  // Adobe's files, which are nearly all, store 255 for no ink.
  void mix_inks(JSAMPLE *rgb) const {
    const int flip = jpeg_.saw_Adobe_marker != 0 ? 0 : 255;
    for (std::size_t pixel = 0; pixel < inks_.size(); pixel += 4) {
      for (std::size_t ink = pixel; ink < pixel + 3; ink++) {
        *rgb++ =
            static_cast<JSAMPLE>(((inks_[ink] ^ flip) * (inks_[pixel + 3] ^ flip) + 127) / 255);
      }
    }
  }

  bool is_strict_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
  std::array<char, JMSG_LENGTH_MAX> problem_{};
  std::vector<JSAMPLE> inks_; // One row, or none unless the file is CMYK.
  Raster image_;
};

} // namespace

Raster decode_jpeg(std::string_view bytes, const SizeCheck &check_size, bool is_strict) {
  return JpegDecoder(is_strict).decode(bytes, check_size);
}

} // namespace tandem::util
