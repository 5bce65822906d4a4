// STL, as text or binary.
#pragma once

#include "scene/import/import.h"

namespace tandem::scene {

Scene read_stl(const std::filesystem::path &path, util::Log &log);

} // namespace tandem::scene
