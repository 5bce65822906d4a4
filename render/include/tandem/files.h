// For reports and lists.
#pragma once

#include <tandem/export.h>

#include <filesystem>
#include <string>

namespace tandem {

// Both throw FileError. An existing file is replaced whole or not at all.
TANDEM_API void write_text(const std::filesystem::path &path, const std::string &text);
TANDEM_API void check_text_writable(const std::filesystem::path &path);
// As UTF-8, also if a byte order mark says otherwise. Throws FileError.
TANDEM_API std::string read_text(const std::filesystem::path &path);

} // namespace tandem
