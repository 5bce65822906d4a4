// Tandem's own scene file.
#pragma once

#include "scene/import/import.h"

namespace tandem::scene {

Scene read_archive(const std::filesystem::path &path, util::Log &log);

// Takes in every file that the scene's nodes read. Replaces an existing file whole or not at all.
void write_archive(const std::filesystem::path &path, Scene scene, util::Log &log);

} // namespace tandem::scene
