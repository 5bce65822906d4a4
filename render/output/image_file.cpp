#include "render/output/image_file.h"

#include "render/film/part.h"
#include "render/output/baked_view.h"
#include "render/output/cryptomatte.h"
#include "render/output/finished.h"
#include "render/output/view.h"
#include "util/escape.h"
#include "util/files.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>
#include <tandem/error.h>

#include <cmath>
#include <cstring>

namespace tandem::render {
namespace {

float exposure_factor(const OutputOptions &options) {
  if (!(std::abs(options.exposure) <= 64)) {
    throw UsageError("the exposure must be -64 to 64 stops");
  }
  return std::exp2(options.exposure);
}

void read_exposed(const Layer &layer, std::size_t pixel, float factor, float *values) {
  layer.read(pixel, values);
  for (int i = 0; i < 3 && layer.is_light; i++) {
    values[i] *= factor;
  }
}

// Between 0 and 1, evenly in any small patch: the R2 sequence of Roberts. It goes by the place in
// the frame, so that regions fit together.
float dither_at(std::size_t x, std::size_t y) {
  const auto bits = static_cast<std::uint32_t>(x * 0xc13fa9a9U + y * 0x91e10da5U);
  return (static_cast<float>(bits >> 22) + 0.5f) / 1024;
}

void store_channel(float value, float dither, util::Raster &raster, std::size_t index) {
  value = value > 0 ? std::min(value, 1.0f) : 0;
  if (raster.type == util::ChannelType::Byte) {
    raster.bytes[index] = static_cast<std::byte>(static_cast<int>(value * 255 + dither));
    return;
  }
  const auto word = static_cast<std::uint16_t>(std::lrint(value * 65535));
  std::memcpy(&raster.bytes[2 * index], &word, sizeof(word));
}

// Programs that know no layers find the picture as plain R G B A.
std::vector<Layer> layers_to_write(const ImageContent &content) {
  std::vector<Layer> layers = {content.layers[0]};
  layers[0].title.clear();
  if (content.film != nullptr && !content.film->spec.layers.empty()) {
    layers.insert(layers.end(), content.layers.begin(), content.layers.end());
  }
  return layers;
}

util::ExrLayout exr_layout_of(const ImageContent &content, const std::vector<Layer> &layers,
                              bool in_halves) {
  const Region &region = content.region;
  util::ExrLayout layout = {static_cast<int>(region.left),   static_cast<int>(region.top),
                            static_cast<int>(region.width),  static_cast<int>(region.height),
                            static_cast<int>(content.width), static_cast<int>(content.height)};
  std::set<std::string> titles;
  for (const Layer &layer : layers) {
    // An AOV may have the name of a pass.
    std::string title = util::escape_controls(layer.title);
    while (!titles.insert(title).second) {
      title += " AOV";
    }
    const std::string prefix = title.empty() ? "" : fmt::format("{}{}.", layer_prefix, title);
    for (const char letter : layer.channels) {
      layout.channels.push_back({prefix + letter, in_halves && layer.may_be_half});
    }
  }
  layout.texts["Software"] = "Tandem";
  if (layers.size() > 1) {
    layout.texts["BlenderMultiChannel"] = "Blender V2.55.1 and newer";
    describe_mattes(*content.film, layout.texts);
  }
  layout.texts.merge(marks_of(content));
  if (content.is_part) {
    add_film_channels(*content.film, layout);
  }
  return layout;
}

void write_layers(const std::filesystem::path &path, const ImageContent &content,
                  const OutputOptions &options) {
  const std::vector<Layer> layers = layers_to_write(content);
  const util::ExrLayout layout = exr_layout_of(content, layers, options.depth == 16);
  const float factor = exposure_factor(options);
  const auto passes =
      content.is_part ? passes_in(content.film->layout) : std::vector<kernel::PassPlace>();
  util::write_exr(path, layout, [&](int first_row, std::span<float> strip) {
    tbb::parallel_for(std::size_t{0}, strip.size() / layout.channels.size(), [&](std::size_t i) {
      const std::size_t pixel = static_cast<std::size_t>(first_row) * layout.width + i;
      float *values = &strip[i * layout.channels.size()];
      for (const Layer &layer : layers) {
        read_exposed(layer, pixel, factor, values);
        values += layer.channels.size();
      }
      if (content.is_part) {
        copy_film_channels(*content.film, passes, pixel, values);
      }
    });
  });
}

// With clear black around a region, if the scene's file asks for the whole frame.
util::Raster raster_to_write(const ImageContent &content, int channels,
                             const OutputOptions &options) {
  util::Raster inner = display_raster(content, channels, options);
  const Region &region = content.region;
  if (content.film == nullptr || !content.film->spec.finishing.pads_region ||
      (region.width == content.width && region.height == content.height)) {
    return inner;
  }
  util::Raster frame = {static_cast<int>(content.width), static_cast<int>(content.height), channels,
                        inner.type};
  const std::size_t pixel_bytes = channels * channel_bytes(inner.type);
  frame.bytes.resize(pixel_bytes * content.width * content.height);
  for (std::size_t y = 0; y < region.height; y++) {
    std::copy_n(&inner.bytes[y * region.width * pixel_bytes], region.width * pixel_bytes,
                &frame.bytes[((region.top + y) * content.width + region.left) * pixel_bytes]);
  }
  return frame;
}

} // namespace

std::string checked_format(const std::filesystem::path &path, const OutputOptions &options) {
  const std::string extension = util::lower_case(path.extension().string());
  if (extension != ".exr" && extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    throw UsageError(path.string() + ": the name must end in .exr, .png or .jpg");
  }
  std::string format = extension == ".jpeg" ? "jpg" : extension.substr(1);
  if (options.depth != 0 && options.depth != (format == "exr" ? 32 : 8) &&
      (options.depth != 16 || format == "jpg")) {
    throw UsageError(fmt::format(
        "{}: a depth of {} bits is not to be had: EXR has 32 or 16, PNG 8 or 16, and JPEG 8",
        path.string(), options.depth));
  }
  exposure_factor(options);
  if (!(options.display + options.view + options.look).empty()) {
    view_transform(options);
  }
  return format;
}

void convert_to_rec709(const ImageContent &content, std::span<float> pixels) {
  if (content.film == nullptr ||
      content.film->spec.finishing.working_space == scene::WorkingSpace::Rec709) {
    return;
  }
  for (; !pixels.empty(); pixels = pixels.subspan(4)) {
    const kernel::float3 color =
        to_rec709(content.film->spec.finishing.working_space, {pixels[0], pixels[1], pixels[2]});
    std::ranges::copy(std::array{color.x, color.y, color.z}, pixels.begin());
  }
}

util::Raster display_raster(const ImageContent &content, int channels,
                            const OutputOptions &options) {
  const Region &region = content.region;
  const util::ChannelType type =
      options.depth == 16 ? util::ChannelType::Short : util::ChannelType::Byte;
  util::Raster raster = {static_cast<int>(region.width), static_cast<int>(region.height), channels,
                         type};
  raster.bytes.resize(region.pixels() * channels * channel_bytes(type));
  const scene::BakedView *baked = baked_view_for(content, options);
  const util::ColorTransform view =
      baked != nullptr ? baked_transform(*baked) : view_transform(options);
  const float factor = exposure_factor(options);
  tbb::parallel_for(std::size_t{0}, std::size_t{region.height}, [&](std::size_t y) {
    std::vector<float> row(std::size_t{4} * region.width);
    for (std::size_t x = 0; x < region.width; x++) {
      float *value = &row[4 * x];
      content.layers[0].read(y * region.width + x, value);
      const float scale = channels == 4 && value[3] > 0 ? factor / value[3] : factor;
      std::transform(value, value + 3, value, [&](float light) { return light * scale; });
    }
    // A baked view starts from the working space.
    if (baked == nullptr) {
      convert_to_rec709(content, row);
    }
    view(row);
    for (std::size_t x = 0; x < region.width; x++) {
      const float dither = dither_at(region.left + x, region.top + y);
      for (int i = 0; i < channels; i++) {
        store_channel(row[4 * x + i], i == 3 ? 0.5f : dither, raster,
                      (y * region.width + x) * channels + i);
      }
    }
  });
  return raster;
}

void write_image_file(const std::filesystem::path &path, const ImageContent &content,
                      const OutputOptions &options) {
  const std::string format = checked_format(path, options);
  try {
    if (format == "exr") {
      write_layers(path, content, options);
    } else {
      const scene::BakedView *baked = baked_view_for(content, options);
      util::write_image(path, format, raster_to_write(content, format == "png" ? 4 : 3, options),
                        {baked != nullptr ? baked_encoding(*baked) : view_encoding(options),
                         marks_as_comment(content)});
    }
  } catch (const util::InputError &error) {
    const bool has_old = util::is_file(path);
    throw util::InputError({}, error.what() +
                                   std::string(has_old ? "; the previous file is left whole" : ""));
  }
}

} // namespace tandem::render
