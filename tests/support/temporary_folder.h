// A folder for the files of one test.
#pragma once

#include "util/files.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace tandem::test {

class TemporaryFolder {
public:
  TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "tandem-test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
      throw std::runtime_error("cannot make " + name);
    }
    path_ = name;
  }
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path &path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string &name) const { return path_ / name; }

  // Returns the file's path.
  std::string write(const std::string &name, std::string_view bytes) {
    std::filesystem::create_directories((path_ / name).parent_path());
    util::write_file(path_ / name, bytes);
    return path_ / name;
  }

private:
  std::filesystem::path path_;
};

} // namespace tandem::test
