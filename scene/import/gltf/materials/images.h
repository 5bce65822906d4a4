// The images of a glTF file, under the names by which image nodes find them.
#pragma once

#include "scene/import/gltf/document.h"
#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene::gltf {

struct TextureImage {
  std::string filename; // A path, or a key of the scene's files.
  bool may_have_alpha = true;
};

// None is decoded here, and only those that are asked for enter the scene.
class Images {
public:
  Images(Document &document, Scene &scene, util::Log &log)
      : document_(document), scene_(scene), log_(log) {}

  // For an element of "textures". Warns and gives nothing if its image is missing or is no image.
  std::optional<TextureImage> of_texture(const Json &texture);

private:
  std::optional<TextureImage> load(const Json &image);
  TextureImage keep(const Json &image, Resource resource);

  Document &document_;
  Scene &scene_;
  util::Log &log_;
  std::map<std::size_t, std::optional<TextureImage>> known_;
};

} // namespace tandem::scene::gltf
