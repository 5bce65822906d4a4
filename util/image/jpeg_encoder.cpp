#include "util/image/codec.h"

#include <array>
#include <csetjmp>
#include <cstdio>
#include <stdexcept>

// It needs <cstdio> first.
#include <jpeglib.h>

namespace tandem::util {
namespace {

constexpr int jpeg_quality = 95;

// libjpeg's errors jump back into encode(), so no frame between may need unwinding.
class JpegEncoder {
public:
  explicit JpegEncoder(const ImageTags &tags)
      : comment_(tags.comment),
        profile_(tags.encoding && !tags.encoding->is_hdr() ? icc_profile(*tags.encoding) : "") {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = [](j_common_ptr, int) {};
    sink_.init_destination = sink_.term_destination = [](j_compress_ptr) {};
    sink_.empty_output_buffer = grow;
  }
  JpegEncoder(const JpegEncoder &) = delete;
  JpegEncoder &operator=(const JpegEncoder &) = delete;
  ~JpegEncoder() { jpeg_destroy_compress(&jpeg_); }

  std::string encode(const Raster &image) {
    add_room();
    if (setjmp(escape_) != 0) {
      throw std::runtime_error(problem_.data());
    }
    jpeg_create_compress(&jpeg_);
    jpeg_.dest = &sink_;
    write_header(image);
    while (jpeg_.next_scanline < jpeg_.image_height) {
      // It only reads the row, but takes no pointer to const.
      auto *row = reinterpret_cast<JSAMPLE *>(
          const_cast<std::byte *>(&image.bytes[jpeg_.next_scanline * row_bytes(image)]));
      jpeg_write_scanlines(&jpeg_, &row, 1);
    }
    jpeg_finish_compress(&jpeg_);
    bytes_.resize(bytes_.size() - sink_.free_in_buffer);
    return std::move(bytes_);
  }

private:
  static void on_error(j_common_ptr jpeg) {
    auto &encoder = *static_cast<JpegEncoder *>(jpeg->client_data);
    jpeg->err->format_message(jpeg, encoder.problem_.data());
    std::longjmp(encoder.escape_, 1);
  }

  static boolean grow(j_compress_ptr jpeg) {
    auto &encoder = *static_cast<JpegEncoder *>(jpeg->client_data);
    try {
      encoder.add_room();
      return TRUE;
    } catch (const std::bad_alloc &) {
      encoder.problem_ = {"out of memory"};
    }
    std::longjmp(encoder.escape_, 1);
  }

  void add_room() {
    constexpr std::size_t room = 1 << 16;
    bytes_.resize(bytes_.size() + room);
    sink_.next_output_byte = reinterpret_cast<JOCTET *>(&bytes_[bytes_.size() - room]);
    sink_.free_in_buffer = room;
  }

  void write_header(const Raster &image) {
    jpeg_.image_width = image.width;
    jpeg_.image_height = image.height;
    jpeg_.input_components = 3;
    jpeg_.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg_);
    jpeg_set_quality(&jpeg_, jpeg_quality, TRUE);
    // Colour at full resolution: 4:4:4.
    jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg_, TRUE);
    if (!comment_.empty()) {
      jpeg_write_marker(&jpeg_, JPEG_COM, reinterpret_cast<const JOCTET *>(comment_.data()),
                        static_cast<unsigned>(comment_.size()));
    }
    if (!profile_.empty()) {
      jpeg_write_icc_profile(&jpeg_, reinterpret_cast<const JOCTET *>(profile_.data()),
                             static_cast<unsigned>(profile_.size()));
    }
  }

  std::string comment_;
  std::string profile_;
  jpeg_compress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_destination_mgr sink_{};
  std::jmp_buf escape_{};
  std::array<char, JMSG_LENGTH_MAX> problem_{};
  std::string bytes_;
};

} // namespace

std::string encode_jpeg(const Raster &image, const ImageTags &tags) {
  if (image.type != ChannelType::Byte || image.channels != 3) {
    throw std::runtime_error("a JPEG holds only RGB of 8 bits");
  }
  return JpegEncoder(tags).encode(image);
}

} // namespace tandem::util
