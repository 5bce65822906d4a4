// FBX and Collada, through Assimp.
#pragma once

#include "scene/import/import.h"

namespace tandem::scene {

Imported read_assimp(const std::filesystem::path &path, util::Log &log);

} // namespace tandem::scene
