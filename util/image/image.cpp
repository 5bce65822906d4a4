#include "util/image/image.h"

#include "util/error.h"
#include "util/files.h"
#include "util/image/codec.h"
#include "util/text.h"

#include <dlfcn.h>

#include <array>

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

// Left to itself, OpenImageIO tries every plug-in it has on a bad file, video and DICOM included.
std::string recognise_format(const std::filesystem::path &path) {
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
  const std::string start = read_file(path, 16);
  for (const auto &[signature, format] : signatures) {
    if (start.starts_with(signature)) {
      return std::string(format);
    }
  }
  // Targa has no signature.
  if (lower_case(path.extension().string()) == ".tga") {
    return "tga";
  }
  throw InputError({path.string()}, "not a PNG, JPEG, EXR, HDR, TIFF, WebP, BMP, DDS or TGA image");
}

} // namespace

Raster read_image(const std::filesystem::path &path) {
  const std::string format = recognise_format(path);
  const ImageCodecs &module = codecs();
  try {
    return module.decode(path.string(), format);
  } catch (const std::runtime_error &error) {
    throw InputError({path.string()}, std::string("cannot decode the image: ") + error.what());
  }
}

void write_image(const std::filesystem::path &path, const std::string &format,
                 const Raster &image) {
  const ImageCodecs &module = codecs();
  std::string bytes;
  try {
    bytes = module.encode(image, format);
  } catch (const std::runtime_error &error) {
    throw InputError({path.string()}, std::string("cannot encode the image: ") + error.what());
  }
  write_file(path, bytes);
}

void load_image_codecs() {
  codecs();
}

} // namespace tandem::util
