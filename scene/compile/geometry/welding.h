// Finding the vertices or corners that are equal.
#pragma once

#include "scene/model/mesh.h"

#include <functional>

namespace tandem::scene {

// Room for a position, a normal and texture coordinates.
using WeldKey = std::array<float, 8>;

// For each index below `count`, the lowest one that has the same key.
std::vector<Index> first_with_same_key(std::size_t count,
                                       const std::function<WeldKey(Index)> &key_of);

} // namespace tandem::scene
