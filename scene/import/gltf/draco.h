// Primitives under KHR_draco_mesh_compression.
#pragma once

#include "scene/import/gltf/accessor.h"

namespace tandem::scene::gltf {

inline constexpr const char *draco_extension = "KHR_draco_mesh_compression";

struct DracoPrimitive {
  Accessor indices; // Three for each triangle.
  std::map<std::string, Accessor> attributes;
};

DracoPrimitive decode_draco(Document &document, const Json &primitive);

} // namespace tandem::scene::gltf
