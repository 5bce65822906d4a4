// EXR files with any channels, a strip at a time. Failures are InputErrors that name the file.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tandem::util {

struct ExrChannel {
  std::string name;
  bool is_half = false;
};

struct ExrLayout {
  // The pixels that it has, which are part of a frame.
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  int frame_width = 0;
  int frame_height = 0;
  std::vector<ExrChannel> channels;
  std::map<std::string, std::string> texts;
};

// Whole rows from this one on, counting from 0, with the channels of a pixel together.
using ExrStrip = std::function<void(int first_row, std::span<float> values)>;

// Starts OpenEXR's pool on first use, and gives its size, which may be zero.
int exr_threads();

// As write_file() does.
void write_exr(const std::filesystem::path &path, const ExrLayout &layout, const ExrStrip &fill);

ExrLayout read_exr_layout(const std::filesystem::path &path);
// Only these channels, in this order. The file must have them.
void read_exr(const std::filesystem::path &path, const std::vector<std::string> &channels,
              const ExrStrip &take);

} // namespace tandem::util
