// What the scene's author asks of the finished frame. A session's own options come first.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace tandem::scene {

// A view transform, baked into a 3D lookup table, so that it needs no colour configuration.
struct BakedView {
  // An axis of the table is log2(1 + shaper_gain * scale * light) over this many stops, which puts
  // white, where plain views clip, exactly in the middle.
  static constexpr float stops = 16;
  static constexpr float shaper_gain = 255;

  [[nodiscard]] std::size_t side() const {
    return static_cast<std::size_t>(std::lround(std::cbrt(static_cast<double>(table.size()) / 3)));
  }
  [[nodiscard]] bool is_valid() const {
    const std::size_t count = side();
    return table.size() == 3 * count * count * count && count != 1 && count <= 129 && scale > 0 &&
           scale < 1e30f;
  }

  std::string name;
  std::string display;
  float scale = 1;
  std::vector<std::uint16_t> table; // As util::lookup_transform() takes it; empty for no view.
};

struct OutputSettings {
  std::vector<std::string> passes;
  float mist_start = 5;
  float mist_depth = 25;
  float noise_threshold = 0;
  int min_samples = 0;
  float time_limit_seconds = 0;
  bool denoise = false;
  // The left, top, right and bottom edges, as shares of the image.
  std::array<float, 4> region = {0, 0, 1, 1};
  bool crop_to_region = false;
  BakedView view;
};

} // namespace tandem::scene
