// Telling models from other files in a folder.
#pragma once

#include <filesystem>
#include <string>

namespace tandem::cli {

// In lower case.
std::string extension_of(const std::filesystem::path &path);

// By its name alone. Cycles XML goes by too common a name to count.
bool is_model(const std::filesystem::path &path);

} // namespace tandem::cli
