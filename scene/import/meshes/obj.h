// Wavefront OBJ, with its MTL files.
#pragma once

#include "scene/import/import.h"

namespace tandem::scene {

Scene read_obj(const std::filesystem::path &path, util::Log &log,
               std::vector<std::filesystem::path> *libraries_read = nullptr,
               std::vector<std::filesystem::path> *named_images = nullptr);

} // namespace tandem::scene
