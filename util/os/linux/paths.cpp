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

} // namespace tandem::util
