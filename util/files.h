// Reading and writing whole files. Failures are InputErrors that name the file and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

namespace tandem::util {

// The system's text for the current errno.
std::string last_system_error();

// Empty if the variable is not set.
std::string environment_variable(const char *name);

// Up to `most` bytes of a regular file.
std::string read_file(const std::filesystem::path &path,
                      std::size_t most = std::numeric_limits<std::size_t>::max());

// Writes beside `path` and renames, so that the file is always either the old or the new one,
// whole. A symbolic link is followed; a pipe or terminal is written in place.
void write_file(const std::filesystem::path &path, std::string_view bytes);

// The end of the name of what write_file() leaves behind if it is killed.
inline constexpr std::string_view unfinished_suffix = ".unfinished";

// Throws if no file may be this large. Trying anyway would raise a signal that ends the process.
void require_file_size(const std::filesystem::path &path, std::size_t bytes);

// Throws unless write_file() can be expected to work. Leaves nothing behind.
void require_writable(const std::filesystem::path &path);

// A file of this installation, such as "bin/tandem-worker", wherever that was moved.
// TANDEM_HOME names the installation for a program that lives outside it.
std::filesystem::path installed_file(const std::filesystem::path &relative);

} // namespace tandem::util
