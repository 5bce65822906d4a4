// All that two films must share for their samples to be added.
#pragma once

#include "scene/compile/passes.h"

#include <optional>

namespace tandem::render {

// From the image's top left.
struct Region {
  std::uint32_t left = 0;
  std::uint32_t top = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] std::size_t pixels() const { return std::size_t{width} * height; }
  bool operator==(const Region &) const = default;
};

struct FilmSpec {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Region region;
  std::string scene; // A digest of its files, and of the options that change its picture.
  std::optional<double> frame;
  int seed = 0;
  float exposure = 1;
  bool is_transparent = false;
  kernel::PassChoice passes;
  std::set<std::string> layers; // Those that the user asked for: see render/output/layers.h.
  scene::MatteNames names;
};

// How `other` differs, such as "its seed is 3, not 0". Empty if it does not.
std::string first_difference(const FilmSpec &expected, const FilmSpec &other);

} // namespace tandem::render
