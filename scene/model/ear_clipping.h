// Cuts polygons, concave ones too, into triangles.
#pragma once

#include "scene/model/mesh.h"

#include <array>
#include <span>
#include <vector>

namespace tandem::scene {

// Replaces `triangles` with n - 2 of them, as positions in `corners`, wound as the polygon is. A
// convex polygon becomes a fan about its first corner. Holes may be joined to the outline by an
// edge there and back. The work for each corner is limited: if that was not enough, the result is
// false, and some triangles may overlap, as they do in a polygon that crosses itself.
bool cut_polygon(std::span<const Vector3> corners, std::vector<std::array<Index, 3>> &triangles);

// `corners` has an outline and then its holes, wound either way, and `sizes` says how many each
// has. Replaces `outline` with positions in `corners` that go to each hole, round it and back. The
// result is false if a hole lay outside, and was left out.
bool join_holes(std::span<const Vector3> corners, std::span<const Index> sizes,
                std::vector<Index> &outline);

} // namespace tandem::scene
