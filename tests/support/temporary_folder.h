// A folder for the files of one test.
#pragma once

#include "util/files.h"

#include <filesystem>
#include <fstream>
#include <random>

namespace tandem::test {

class TemporaryFolder {
public:
  TemporaryFolder() {
    std::random_device random;
    do {
      path_ = std::filesystem::temp_directory_path() / ("tandem-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
  }
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path &path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string &name) const {
    return (path_ / name).make_preferred().string();
  }

  // Returns the file's path.
  std::string write(const std::string &name, std::string_view bytes) {
    std::filesystem::create_directories((path_ / name).parent_path());
    util::write_file(path_ / name, bytes);
    return *this / name;
  }

  // A terabyte that takes no room, and could not be read.
  std::string write_huge(const std::string &name, std::string_view start) {
    std::string path = write(name, start);
    std::ofstream(path, std::ios::in | std::ios::binary).seekp(std::streamoff{1} << 40).put(0);
    return path;
  }

private:
  std::filesystem::path path_;
};

} // namespace tandem::test
