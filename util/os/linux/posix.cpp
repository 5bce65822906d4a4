#include "util/os/linux/posix.h"

#include "util/error.h"
#include "util/os/file.h"

#include <unistd.h>

#include <cerrno>
#include <fstream>

namespace tandem::util {

namespace fs = std::filesystem;

Handle::~Handle() {
  if (*this) {
    ::close(number_of(*this));
  }
}

std::string last_system_error() {
  return std::generic_category().message(errno);
}

std::string name_in_proc(const Handle &file) {
  return "/proc/self/fd/" + std::to_string(number_of(file));
}

void throw_system_error(const std::string &action) {
  const std::string cause = last_system_error();
  throw Error(action + ": " + cause);
}

std::vector<std::string> lines_in(const fs::path &path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line);
  }
  return lines;
}

fs::path follow_links(fs::path path) {
  constexpr int max_links = 40;
  std::error_code error;
  for (int i = 0; i < max_links && fs::is_symlink(path, error); i++) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

} // namespace tandem::util
