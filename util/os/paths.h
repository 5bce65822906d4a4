// What std::filesystem does differently from one system to another. With mingw-w64 it knows nothing
// of network shares, and throws at a name that is not UTF-8.
#pragma once

#include <filesystem>
#include <string>

namespace tandem::util {

// The file that `name`, as a scene has it, means from this folder.
std::filesystem::path path_from(const std::filesystem::path &folder, const std::string &name);

// These two give the path as it is if they can do no better.
std::filesystem::path absolute_path(const std::filesystem::path &path);
// Also without links. The file need not exist.
std::filesystem::path resolved_path(const std::filesystem::path &path);

} // namespace tandem::util
