// Volumes of voxels, such as smoke and clouds.
#pragma once

#include "scene/model/matrix.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tandem::scene {

using VoxelIndex = std::array<int, 3>;
// Its lowest voxel and its highest.
using VoxelBox = std::array<VoxelIndex, 2>;

inline constexpr int max_voxel_index = 1 << 29;
inline constexpr VoxelBox no_voxels = {{{max_voxel_index, max_voxel_index, max_voxel_index},
                                        {-max_voxel_index, -max_voxel_index, -max_voxel_index}}};

inline bool has_voxels(const VoxelBox &box) {
  return box[0][0] <= box[1][0] && box[0][1] <= box[1][1] && box[0][2] <= box[1][2];
}

inline VoxelBox hull_of(VoxelBox a, const VoxelBox &b) {
  for (std::size_t axis = 0; axis < 3; axis++) {
    a[0][axis] = std::min(a[0][axis], b[0][axis]);
    a[1][axis] = std::max(a[1][axis], b[1][axis]);
  }
  return a;
}

inline VoxelBox overlap_of(VoxelBox a, const VoxelBox &b) {
  for (std::size_t axis = 0; axis < 3; axis++) {
    a[0][axis] = std::max(a[0][axis], b[0][axis]);
    a[1][axis] = std::min(a[1][axis], b[1][axis]);
  }
  return a;
}

// Values at whole indices: the background, over it tiles of one value each, and over those blocks.
// A dense grid is a single block.
struct VoxelGrid {
  std::string name;
  Matrix transform;        // From indices to the mesh's space.
  std::uint32_t width = 1; // 1; 3; or 4, for a colour that is multiplied by its alpha.
  VoxelIndex block_size = {8, 8, 8};
  std::vector<VoxelIndex>
      block_origins;         // Their lowest voxels. With none, one block starts at zero.
  std::vector<float> values; // Block by block; the last index varies fastest.
  std::vector<VoxelBox> tiles;
  std::vector<float> tile_values;
  std::vector<float> background;  // Or none, for zero.
  std::optional<VoxelBox> active; // What the volume must hold, if not all tiles and blocks.

  [[nodiscard]] std::size_t block_count() const {
    return values.empty() ? 0 : std::max<std::size_t>(block_origins.size(), 1);
  }

  [[nodiscard]] VoxelBox block(std::size_t index) const {
    const VoxelIndex low = block_origins.empty() ? VoxelIndex{} : block_origins[index];
    return {{low,
             {low[0] + block_size[0] - 1, low[1] + block_size[1] - 1, low[2] + block_size[2] - 1}}};
  }

  // Of all tiles and blocks.
  [[nodiscard]] VoxelBox bounds() const {
    VoxelBox box = no_voxels;
    for (const VoxelBox &tile : tiles) {
      box = hull_of(box, tile);
    }
    for (std::size_t i = 0; i < block_count(); i++) {
      box = hull_of(box, block(i));
    }
    return box;
  }
};

// Before the name of a grid: a shader gets one voxel nearby, at random, in place of their blend. So
// it is the shader's result that is blended, as in Cycles 5, which shows in a flame's temperature.
inline constexpr std::string_view jittered_prefix = "jittered.";

// It fills the box around those of its grids that its shader reads as attributes.
struct Volume {
  std::vector<VoxelGrid> grids;
  std::string vdb;      // The bytes of an OpenVDB file, which has more grids.
  std::string vdb_name; // For messages.
  float clipping = 0;   // The file's voxels that are no further from zero do not widen the box.
  float vdb_shift = 0;  // Is added to the indices of the file's voxels.
  std::map<std::string, std::string> aliases; // The grid for an attribute, if its name differs.
  bool keeps_opacity = false;                 // Its density falls as an object scales it up.
  // A grid of vectors, or three of numbers, by which it blurs.
  std::vector<std::string> velocity;
  float velocity_scale = 1; // How long the shutter is open, in the velocity's unit of time.
  float grid_time = 0.5f;   // When it is as its grids say, from 0 at opening to 1 at closing.
};

} // namespace tandem::scene
