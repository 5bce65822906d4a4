// Which extensions of glTF are understood.
#pragma once

#include "scene/import/gltf/json.h"
#include "util/log.h"

namespace tandem::scene::gltf {

// Throws for an unknown one that the file requires, and warns of any other.
void check_extensions(const Json &root, util::Log &log);

} // namespace tandem::scene::gltf
