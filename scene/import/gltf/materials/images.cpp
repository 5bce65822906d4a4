#include "scene/import/gltf/materials/images.h"

#include "util/files.h"
#include "util/image/decode.h"

#include <fmt/format.h>

namespace tandem::scene::gltf {

TextureImage Images::keep(const Json &image, Resource resource) {
  if (!resource.bytes && !resource.path) {
    image.fail(resource.problem);
  }
  // Enough for the chunks that come before the pixels of most PNG files.
  constexpr std::size_t start_bytes = 1 << 14;
  const std::string filename = resource.bytes
                                   ? fmt::format("{}#{}", document_.place().file, image.path())
                                   : resource.path->string();
  const std::string start = resource.bytes ? resource.bytes->substr(0, start_bytes)
                                           : util::read_file(filename, start_bytes);
  util::require_image_format(start, filename);
  if (resource.bytes) {
    scene_.files[filename] = std::move(*resource.bytes);
  }
  return {filename, util::may_have_alpha(start)};
}

std::optional<TextureImage> Images::load(const Json &image) {
  // A bad view is a fault of the file's structure, which is not forgiven.
  Resource viewed = {.problem = "it has neither a 'uri' nor a 'bufferView'"};
  if (const Json view = image["bufferView"]) {
    const std::string_view bytes = document_.buffer_view(view);
    document_.spend(bytes.size(), 1, image);
    viewed.bytes = bytes;
  }
  try {
    const bool has_uri = !viewed.bytes && image["uri"];
    return keep(image, has_uri ? document_.resolve(image["uri"]) : std::move(viewed));
  } catch (const util::InputError &error) {
    log_.warn_once({}, fmt::format("{}; the texture is left out", error.what()));
    return std::nullopt;
  }
}

std::optional<TextureImage> Images::of_texture(const Json &texture) {
  const Json webp = texture.extension("EXT_texture_webp")["source"];
  const Json source = webp ? webp : texture["source"];
  if (!source) {
    log_.warn_once(
        document_.place(),
        fmt::format("{} has no image in a supported format, and is left out", texture.path()));
    return std::nullopt;
  }
  const Json images = document_.root()["images"];
  const std::size_t index = source.index_into(images);
  if (!known_.contains(index)) {
    known_[index] = load(images.at(index));
  }
  return known_[index];
}

} // namespace tandem::scene::gltf
