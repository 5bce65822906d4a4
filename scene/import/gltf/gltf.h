// glTF 2.0 and GLB.
#pragma once

#include "scene/import/import.h"

namespace tandem::scene {

Imported read_gltf(const std::filesystem::path &path, const ImportChoices &choices, util::Log &log);

} // namespace tandem::scene
