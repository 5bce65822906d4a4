// Collada, through Assimp. That crashes or hangs on some files, so it runs in a process of its own,
// tandem-assimp, whose sources are in helper/.
#pragma once

#include "scene/import/helper.h"
#include "scene/import/import.h"

namespace tandem::scene {

Scene read_collada(const std::filesystem::path &path, util::Log &log);
Scene read_collada(const std::filesystem::path &path, HelperLimits limits, util::Log &log);

} // namespace tandem::scene
