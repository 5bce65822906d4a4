#pragma once

#include <filesystem>
#include <vector>

namespace tandem {

// Linear Rec. 709, premultiplied R G B A, rows from the top down.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<float> pixels;

  // By the extension: .exr as it is; .png and .jpg in 8-bit sRGB, the latter over black.
  // An existing file is replaced whole or not at all. Throws as check_writable() does.
  void write(const std::filesystem::path &path) const;

  // To learn before a long render that write() would fail: throws UsageError for an unknown
  // extension, and FileError for a place that cannot be written.
  static void check_writable(const std::filesystem::path &path);

  // Loads the image codecs, which takes about half a second, now rather than on first use.
  // Throws Error if they are not installed.
  static void load_codecs();
};

} // namespace tandem
