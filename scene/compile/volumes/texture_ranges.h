// The ranges of an image's channels over a rectangle, from a pyramid of minima and maxima.
#pragma once

#include "kernel/layout/scene_view.h"
#include "scene/compile/volumes/range.h"

#include <map>
#include <vector>

namespace tandem::scene {

class RangeSvm;

// Red, green, blue and alpha.
using ColorRange = std::array<Range, 4>;

// How an instruction reads a texture.
struct TextureLookup {
  kernel::uint texture;
  bool unpremultiply;
  kernel::uint interpolation;
  kernel::uint extension;
};

class TextureRanges {
public:
  // Builds the texture's pyramid, unless it has one.
  void prepare(const kernel::SceneView &scene, kernel::uint texture, bool unpremultiply);

  // Decoded, as the instruction gives it. The texture must have been prepared.
  [[nodiscard]] ColorRange over(RangeSvm &svm, const TextureLookup &lookup, Range u, Range v) const;

private:
  // Each block covers 2^shift texels a side.
  struct Level {
    int shift;
    int width;
    std::vector<ColorRange> blocks;
  };

  [[nodiscard]] ColorRange over_texels(RangeSvm &svm, const TextureLookup &lookup,
                                       std::array<int, 2> columns, std::array<int, 2> rows) const;

  std::map<std::pair<kernel::uint, bool>, std::vector<Level>> pyramids_;
};

} // namespace tandem::scene
