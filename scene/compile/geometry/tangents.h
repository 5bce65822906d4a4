// Tangents that agree with MikkTSpace's, the convention in which normal maps are baked.
#pragma once

#include "scene/model/mesh.h"

namespace tandem::scene {

// A corner of a triangle, as the tangents see it.
struct TexturedCorner {
  Vector3 position;
  Vector3 normal; // Of unit length.
  float u = 0;
  float v = 0;
};

// Takes three corners for each triangle. Gives four numbers for each corner: the unit tangent, and
// the sign by which cross(normal, tangent) becomes the bitangent. With `u_wraps`, U is an
// angle in turns, and each edge goes the short way round.
std::vector<float> compute_tangents(const std::vector<TexturedCorner> &corners, bool u_wraps);

} // namespace tandem::scene
