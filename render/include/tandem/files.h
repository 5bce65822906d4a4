// For saving reports.
#pragma once

#include <filesystem>
#include <string>

namespace tandem {

// Both throw FileError. An existing file is replaced whole or not at all.
void write_text(const std::filesystem::path &path, const std::string &text);
void check_text_writable(const std::filesystem::path &path);

} // namespace tandem
