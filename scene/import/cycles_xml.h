// The scene format of Cycles' standalone program.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <filesystem>

namespace tandem::scene {

// Warns about whatever it does not use. Throws util::InputError with the file, line and cause.
Scene read_cycles_xml(const std::filesystem::path &path, util::Log &log,
                      std::vector<std::filesystem::path> *files_read = nullptr);

} // namespace tandem::scene
