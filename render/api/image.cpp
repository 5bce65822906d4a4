#include "render/api/boundary.h"
#include "render/output/image_file.h"
#include "render/output/view.h"
#include "util/encoding.h"
#include "util/files.h"

#include <tandem/files.h>

#include <cstring>

namespace tandem {
namespace {

render::ImageContent content_of(const Image &image) {
  if (image.width < 1 || image.height < 1 ||
      image.pixels.size() != std::size_t{4} * image.width * image.height) {
    throw UsageError("an image must have four numbers for each of its pixels");
  }
  const auto width = static_cast<std::uint32_t>(image.width);
  const auto height = static_cast<std::uint32_t>(image.height);
  const render::Layer layer = render::combined_layer(
      [&](std::size_t pixel, float *values) { std::copy_n(&image.pixels[4 * pixel], 4, values); });
  return {width, height, {0, 0, width, height}, {layer}};
}

} // namespace

void Image::write(const std::filesystem::path &path, const OutputOptions &options) const {
  with_public_errors([&] { write_image_file(path, content_of(*this), options); });
}

std::vector<std::uint8_t> Image::to_display(const OutputOptions &options) const {
  OutputOptions in_bytes = options;
  in_bytes.depth = 8;
  const util::Raster raster =
      with_public_errors([&] { return display_raster(content_of(*this), 4, in_bytes); });
  std::vector<std::uint8_t> bytes(raster.bytes.size());
  std::memcpy(bytes.data(), raster.bytes.data(), bytes.size());
  return bytes;
}

void Image::check_writable(const std::filesystem::path &path, const OutputOptions &options) {
  const std::string format =
      with_public_errors([&] { return render::checked_format(path, options); });
  check_text_writable(path);
  if (format != "exr") {
    with_public_errors([&] { render::view_transform(options); });
  }
}

void Image::load_codecs() {
  with_public_errors(util::load_image_codecs);
}

void write_text(const std::filesystem::path &path, const std::string &text) {
  with_public_errors([&] { util::write_file(path, text); });
}

std::string read_text(const std::filesystem::path &path) {
  return with_public_errors([&] { return util::to_utf8(util::read_file(path), {path.string()}); });
}

void check_text_writable(const std::filesystem::path &path) {
  with_public_errors([&] { util::require_writable(path); });
}

} // namespace tandem
