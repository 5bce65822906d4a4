// What std::filesystem does differently from one system to another. With mingw-w64 it knows nothing
// of network shares or long names, counts whole seconds, and throws at a name that is not UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tandem::util {

// The file that `name`, as a scene has it, means from this folder.
std::filesystem::path path_from(const std::filesystem::path &folder, const std::string &name);

// These two give the path as it is if they can do no better.
std::filesystem::path absolute_path(const std::filesystem::path &path);
// Also without links. The file need not exist.
std::filesystem::path resolved_path(const std::filesystem::path &path);

// Without . and .., by its text alone.
std::filesystem::path normal_path(const std::filesystem::path &path);

// Where the system ignores case, a file's path in the case and with the slashes that it has on
// disk.
std::filesystem::path stored_spelling(const std::filesystem::path &path);

// The same file, under a name that std::filesystem and libraries can open however long it is.
std::filesystem::path system_path(const std::filesystem::path &path);

// Follows links.
std::filesystem::file_type file_type_of(const std::filesystem::path &path, std::error_code &error);

inline bool file_exists(const std::filesystem::path &path) {
  std::error_code error;
  file_type_of(path, error);
  return !error;
}

inline bool is_file(const std::filesystem::path &path) {
  std::error_code ignored;
  return file_type_of(path, ignored) == std::filesystem::file_type::regular;
}

// The earliest time, if it is not there.
std::filesystem::file_time_type time_of_writing(const std::filesystem::path &path);

// In no order.
std::vector<std::string> names_in(const std::filesystem::path &folder, std::error_code &error);

// With those above it. A failure shows when a file is written there.
void make_folders(const std::filesystem::path &folder);

} // namespace tandem::util
