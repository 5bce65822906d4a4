// FBX's materials say what MTL's do, so they are restated as those.
#pragma once

#include "scene/import/fbx/document.h"
#include "scene/import/meshes/mtl.h"

namespace tandem::scene::fbx {

struct Material {
  MtlMaterial mtl;
  std::string_view uv_set; // The name of the UVs that all its textures are given.
};

class Materials {
public:
  // Embedded textures that are used go into `files`.
  Materials(Document &document, std::map<std::string, std::string> &files);

  const Material &at(const Element &material);

private:
  void read_textures(const Element &element, Material &material);
  // The name of a file, or a key of `files`.
  std::string locate(const Element &texture);

  Document &document_;
  std::map<std::string, std::string> &files_;
  std::map<std::string_view, const Element *> embedded_; // By the name of the file.
  std::map<const Element *, std::string> keys_;
  std::map<const Element *, Material> materials_;
};

} // namespace tandem::scene::fbx
