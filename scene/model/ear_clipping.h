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

} // namespace tandem::scene
