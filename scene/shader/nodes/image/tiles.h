// UDIM tiles: an image made of several files, each of which covers one unit square.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tandem::scene {

// The tile of the square at the origin.
inline constexpr int first_tile = 1001;

// The file of each tile, by its number: `pattern` with <UDIM> or <UVTILE> filled in. With no
// `numbers`, those tiles that are `embedded`, or else those whose files exist, or else just the
// first. Empty for an image that is not tiled. Throws util::Error for a number that is no tile's.
std::map<int, std::string> tile_files(const std::string &pattern, const std::vector<float> &numbers,
                                      const std::map<std::string, std::string> &embedded);

} // namespace tandem::scene
