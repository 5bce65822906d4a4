// Buffer views under EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include "scene/import/gltf/document.h"

namespace tandem::scene::gltf {

// The view's extension, of either name.
Json meshopt_compression(const Json &view);

std::string decode_meshopt(Document &document, const Json &compression,
                           std::string_view compressed);

} // namespace tandem::scene::gltf
