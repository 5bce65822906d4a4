#include "util/os/paths.h"

namespace tandem::util {

namespace fs = std::filesystem;

fs::path path_from(const fs::path &folder, const std::string &name) {
  return folder / name;
}

fs::path absolute_path(const fs::path &path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  return error ? path : whole;
}

fs::path resolved_path(const fs::path &path) {
  const fs::path whole = absolute_path(path);
  std::error_code error;
  const fs::path place = fs::weakly_canonical(whole, error);
  return error ? whole : place;
}

fs::path normal_path(const fs::path &path) {
  return path.lexically_normal();
}

fs::path stored_spelling(const fs::path &path) {
  return path;
}

fs::path system_path(const fs::path &path) {
  return path;
}

fs::file_type file_type_of(const fs::path &path, std::error_code &error) {
  return fs::status(path, error).type();
}

fs::file_time_type time_of_writing(const fs::path &path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);
}

std::vector<std::string> names_in(const fs::path &folder, std::error_code &error) {
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  return names;
}

void make_folders(const fs::path &folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
}

} // namespace tandem::util
