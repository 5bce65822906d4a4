// Buffer views under EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include "scene/import/gltf/json.h"

namespace tandem::scene::gltf {

// The view's extension, of either name.
Json meshopt_compression(const Json &view);

// False if the data is of a later version than the library knows.
bool can_decode_meshopt(const Json &compression, std::string_view compressed);

std::string decode_meshopt(const Json &compression, std::string_view compressed);

} // namespace tandem::scene::gltf
