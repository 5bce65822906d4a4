#include "util/image/image.h"

#include "kernel/math/color.h"
#include "render/api/boundary.h"
#include "util/files.h"
#include "util/text.h"

#include <oneapi/tbb/parallel_for.h>
#include <tandem/files.h>
#include <tandem/image.h>

#include <cmath>
#include <span>

namespace tandem {
namespace {

std::string format_of(const std::filesystem::path &path) {
  const std::string extension = util::lower_case(path.extension().string());
  if (extension != ".exr" && extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    throw UsageError(path.string() + ": the name must end in .exr, .png or .jpg");
  }
  return extension == ".jpeg" ? "jpg" : extension.substr(1);
}

std::byte to_byte(float value) {
  return static_cast<std::byte>(std::lrint(kernel::saturate(value) * 255));
}

// With an alpha channel, colours are stored straight, as PNG asks.
util::Raster to_srgb_bytes(const Image &image, int channels) {
  const std::size_t count = image.pixels.size() / 4;
  util::Raster raster = {image.width, image.height,
                         channels,    util::ChannelType::Byte,
                         false,       std::vector<std::byte>(count * channels)};
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    const float *in = &image.pixels[4 * i];
    std::byte *out = &raster.bytes[channels * i];
    const float divisor = channels == 4 && in[3] > 0 ? in[3] : 1;
    for (int channel = 0; channel < channels; channel++) {
      out[channel] = to_byte(channel == 3 ? in[3] : kernel::linear_to_srgb(in[channel] / divisor));
    }
  });
  return raster;
}

util::Raster to_raster(const Image &image, const std::string &format) {
  if (format != "exr") {
    return to_srgb_bytes(image, format == "png" ? 4 : 3);
  }
  const auto bytes = std::as_bytes(std::span(image.pixels));
  return {
      image.width, image.height, 4, util::ChannelType::Float, true, {bytes.begin(), bytes.end()}};
}

} // namespace

void Image::write(const std::filesystem::path &path) const {
  if (width < 1 || height < 1 || pixels.size() != std::size_t{4} * width * height) {
    throw UsageError("an image must have four numbers for each of its pixels");
  }
  const std::string format = format_of(path);
  with_public_errors([&] { util::write_image(path, format, to_raster(*this, format)); });
}

void Image::check_writable(const std::filesystem::path &path) {
  format_of(path);
  check_text_writable(path);
}

void Image::load_codecs() {
  with_public_errors(util::load_image_codecs);
}

void write_text(const std::filesystem::path &path, const std::string &text) {
  with_public_errors([&] { util::write_file(path, text); });
}

void check_text_writable(const std::filesystem::path &path) {
  with_public_errors([&] { util::require_writable(path); });
}

} // namespace tandem
