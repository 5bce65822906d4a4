// The files that shader nodes name.
#pragma once

#include "scene/model/scene.h"

#include <set>

namespace tandem::scene {

// Those that are not in the scene's `images` or `files`, each under the key that it would have
// there. An image of several tiles gives each. They may not exist.
std::set<std::string> files_read_by(const Scene &scene);

} // namespace tandem::scene
