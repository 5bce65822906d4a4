// Runs a volume's program over a box instead of at a point, by interval arithmetic.
#pragma once

#include "scene/compile/bvh/bounds.h"
#include "scene/compile/volumes/texture_ranges.h"

namespace tandem::scene {

// What a volume can be anywhere in a box, to any ray. The coefficients are for each metre.
struct MediumRange {
  Range3 sigma_t;
  Range3 emission;
  std::size_t work; // See RangeSvm::work.
};

class MediumRanges {
public:
  // The scene must stay as it is while this is used.
  explicit MediumRanges(const kernel::SceneView &scene) : scene_(scene) {}

  // Once for each volume, before over(), and on one thread at a time.
  void prepare(kernel::uint volume);

  [[nodiscard]] MediumRange over(kernel::uint volume, const Bounds &box,
                                 Certainty certainty = Certainty::Sure) const;

private:
  kernel::SceneView scene_;
  TextureRanges textures_;
};

} // namespace tandem::scene
