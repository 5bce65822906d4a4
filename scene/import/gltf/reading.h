// What the parts of the glTF reader share.
#pragma once

#include "scene/import/gltf/accessor.h"
#include "scene/import/gltf/materials/materials.h"

namespace tandem::scene::gltf {

struct Reading {
  Document &document;
  Scene &scene;
  util::Log &log;
  Accessors accessors{document};
  Materials materials{document, scene, log};
  std::optional<std::size_t> variant;

  [[nodiscard]] Json root() const { return document.root(); }
  void warn(const std::string &message) const { log.warn_once(document.place(), message); }
};

} // namespace tandem::scene::gltf
