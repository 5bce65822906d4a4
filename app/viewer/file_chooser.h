// The part of a dialog in which a file is typed, or picked from its folder.
#pragma once

#include <array>
#include <filesystem>
#include <future>
#include <vector>

namespace tandem::viewer {

class FileChooser {
public:
  void start(const std::string &file);
  // Returns whether Enter was pressed or a file double-clicked.
  bool draw(float scale);
  [[nodiscard]] std::string file() const { return typed_.data(); }

private:
  void type(const std::filesystem::path &file);
  bool draw_folder();

  std::array<char, 4096> typed_{};
  std::filesystem::path folder_;
  std::vector<std::string> names_; // Those of folders end in a slash.
  std::string clicked_;
  std::future<std::vector<std::string>> listing_;
};

} // namespace tandem::viewer
