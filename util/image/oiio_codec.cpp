// The module that links OpenImageIO.
#include "util/error.h"
#include "util/image/codec.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace tandem::util {
namespace {

[[noreturn]] void fail(const std::string &messages) {
  throw std::runtime_error(messages.empty() ? "the file is damaged"
                                            : messages.substr(0, messages.find('\n')));
}

OIIO::TypeDesc oiio_type(ChannelType type) {
  switch (type) {
  case ChannelType::Byte:
    return OIIO::TypeDesc::UINT8;
  case ChannelType::Short:
    return OIIO::TypeDesc::UINT16;
  case ChannelType::Half:
    return OIIO::TypeDesc::HALF;
  default:
    return OIIO::TypeDesc::FLOAT;
  }
}

ChannelType channel_type(const OIIO::TypeDesc &type) {
  for (const ChannelType candidate : {ChannelType::Byte, ChannelType::Short, ChannelType::Half}) {
    if (oiio_type(candidate) == type) {
      return candidate;
    }
  }
  return type.is_floating_point() ? ChannelType::Float : ChannelType::Short;
}

bool read_pixels(OIIO::ImageInput &input, const OIIO::ImageSpec &spec, int level, Raster &image) {
  const OIIO::TypeDesc type = oiio_type(image.type);
  if (spec.tile_width > 0) {
    return input.read_image(0, level, 0, image.channels, type, add_rows(image, image.height));
  }
  constexpr int rows_at_once = 256;
  for (int y = 0; y < image.height; y += rows_at_once) {
    const int rows = std::min(rows_at_once, image.height - y);
    if (!input.read_scanlines(0, level, spec.y + y, spec.y + y + rows, spec.z, 0, image.channels,
                              type, add_rows(image, rows))) {
      return false;
    }
  }
  return true;
}

// Moves to the coarsest level up to `wanted` that has the usual size.
int seek_level(OIIO::ImageInput &input, const OIIO::ImageSpec &whole, int wanted) {
  int level = 0;
  while (level < wanted && input.seek_subimage(0, level + 1) &&
         input.spec().width == size_at_level(whole.width, level + 1) &&
         input.spec().height == size_at_level(whole.height, level + 1)) {
    level++;
  }
  if (wanted > 0) {
    // Some readers take the end of the levels for an error.
    std::ignore = input.geterror();
    if (!input.seek_subimage(0, level)) {
      fail(input.geterror());
    }
  }
  return level;
}

void set_exr_threads(int count) {
  // OpenImageIO would size the pool by the machine, and takes -1 for none.
  OIIO::attribute("exr_threads", count > 0 ? count : -1);
}

std::unique_ptr<OIIO::ImageInput> reader_of(const std::string &format) {
  auto input = OIIO::ImageInput::create(format);
  if (!input) {
    throw Error("OpenImageIO has no reader for " + format + ": " + OIIO::geterror());
  }
  // Images are decoded side by side already, and a failure in its own threads could go unseen.
  input->threads(1);
  return input;
}

// It only reads, but OpenImageIO 2.4 takes no pointer to const.
OIIO::Filesystem::IOMemReader memory_of(std::string_view bytes) {
  return {const_cast<char *>(bytes.data()), bytes.size()};
}

bool opens(std::string_view start, const std::string &format) {
  OIIO::Filesystem::IOMemReader memory = memory_of(start);
  const auto input = reader_of(format);
  OIIO::ImageSpec spec;
  const bool is_open = input->set_ioproxy(&memory) && input->open("image." + format, spec);
  // OpenImageIO 3 prints an error that nobody took.
  return input->geterror().empty() && is_open;
}

Raster decode(std::string_view bytes, const std::string &format, const SizeCheck &check_size) {
  OIIO::Filesystem::IOMemReader memory = memory_of(bytes);
  const auto input = reader_of(format);
  OIIO::ImageSpec wishes;
  wishes.attribute("oiio:UnassociatedAlpha", 1);
  OIIO::ImageSpec spec;
  if (!input->set_ioproxy(&memory) || !input->open("image." + format, spec, wishes)) {
    fail(input->geterror());
  }
  if (spec.width < 1 || spec.height < 1 || spec.nchannels < 1 || spec.depth > 1 || spec.deep) {
    fail("it is empty, a volume, or has deep pixels");
  }
  const int level = seek_level(*input, spec, check_size(spec.width, spec.height));
  Raster image;
  image.width = size_at_level(spec.width, level);
  image.height = size_at_level(spec.height, level);
  // A fourth channel that is not alpha, such as depth, is left out.
  image.channels = std::min(spec.nchannels, spec.alpha_channel == 3 ? 4 : 3);
  image.type = channel_type(spec.format);
  image.premultiplied = spec.get_int_attribute("oiio:UnassociatedAlpha", 0) == 0;
  if (!read_pixels(*input, OIIO::ImageSpec(input->spec()), level, image) || input->has_error()) {
    fail(input->geterror());
  }
  return image;
}

std::string encode(const Raster &image, const std::string &format) {
  const auto output = OIIO::ImageOutput::create(format);
  if (!output) {
    fail(OIIO::geterror());
  }
  OIIO::ImageSpec spec(image.width, image.height, image.channels, oiio_type(image.type));
  spec.attribute("oiio:UnassociatedAlpha", image.premultiplied ? 0 : 1);
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const bool written = output->set_ioproxy(&memory) && output->open("image." + format, spec) &&
                       output->write_image(spec.format, image.bytes.data());
  if (!output->close() || !written) {
    fail(output->geterror());
  }
  return {bytes.begin(), bytes.end()};
}

} // namespace

extern "C" [[gnu::visibility("default")]] const ImageCodecs tandem_image_codecs = {
    set_exr_threads, opens, decode, encode};

} // namespace tandem::util
