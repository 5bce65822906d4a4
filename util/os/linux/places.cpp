// The folders of the XDG specification, and of the running code.
#include "util/os/places.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace tandem::util {

namespace fs = std::filesystem;

std::string environment_variable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The loader knows only the name that it was given, which may be relative.
fs::path file_of_this_code() {
  const auto here = reinterpret_cast<std::uintptr_t>(&file_of_this_code);
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    char *dash = nullptr;
    if (std::strtoull(line.c_str(), &dash, 16) <= here &&
        here < std::strtoull(dash + 1, nullptr, 16)) {
      return line.substr(std::min(line.find('/'), line.size()));
    }
  }
  return {};
}

fs::path file_of_this_program() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path user_cache_folder() {
  const fs::path xdg = environment_variable("XDG_CACHE_HOME");
  const fs::path home = environment_variable("HOME");
  return xdg.is_absolute() ? xdg : (home.empty() ? "/dev/null" : home) / ".cache";
}

} // namespace tandem::util
