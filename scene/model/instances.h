// Arrays of instances, for what is scattered by the thousand or the million.
#pragma once

#include "scene/model/mesh.h"

namespace tandem::scene {

// An object that names these is drawn once for each. They share all its other fields.
struct Instances {
  // Three rows of four, which are applied before the object's own transform.
  std::vector<std::array<float, 12>> transforms;
  // For each instance, or none: they are then made from the object's and the instance's number.
  std::vector<std::uint32_t> random_ids;
  // With alpha. For each instance, or none: all have the object's.
  std::vector<std::array<float, 4>> colors;
  std::vector<Attribute> attributes; // Of Domain::Instance. They come before the object's.

  [[nodiscard]] Matrix transform(std::size_t instance) const {
    Matrix matrix;
    for (std::size_t i = 0; i < 12; i++) {
      matrix.rows[i / 4][i % 4] = transforms[instance][i];
    }
    return matrix;
  }
};

} // namespace tandem::scene
