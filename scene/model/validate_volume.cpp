#include "scene/model/require.h"
#include "scene/model/validate_mesh.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

bool is_voxel_index(const VoxelIndex &index) {
  return std::ranges::all_of(
      index, [](int part) { return part >= -max_voxel_index && part <= max_voxel_index; });
}

bool is_voxel_box(const VoxelBox &box) {
  return is_voxel_index(box[0]) && is_voxel_index(box[1]);
}

} // namespace

void validate_grid(const VoxelGrid &grid, const util::Place &place) {
  const auto check = [&](bool holds, const std::string &what) {
    require(holds, place, fmt::format("grid '{}' {}", grid.name, what));
  };
  check(grid.width == 1 || grid.width == 3 || grid.width == 4,
        "must have 1, 3 or 4 numbers a voxel");
  check(grid.transform.is_finite() && grid.transform.inverse(), "has voxels of no size");
  check(is_voxel_index(grid.block_size) &&
            std::ranges::all_of(grid.block_origins, is_voxel_index) &&
            std::ranges::all_of(grid.tiles, is_voxel_box) &&
            is_voxel_box(grid.active.value_or(no_voxels)),
        fmt::format("has an index beyond {}", max_voxel_index));
  check(std::ranges::min(grid.block_size) > 0 && std::ranges::all_of(grid.tiles, has_voxels),
        "has a block or a tile of no voxels");
  const double needed =
      static_cast<double>(std::max(grid.block_count(), grid.block_origins.size())) *
      grid.block_size[0] * grid.block_size[1] * grid.block_size[2] * grid.width;
  check(static_cast<double>(grid.values.size()) == needed,
        fmt::format("has {} numbers, but its blocks need {:.0f}", grid.values.size(), needed));
  check(grid.tile_values.size() == grid.tiles.size() * grid.width, "needs a value for each tile");
  check(grid.background.empty() || grid.background.size() == grid.width,
        "needs one value for its background, or none");
  check(are_finite(grid.values) && are_finite(grid.tile_values) && are_finite(grid.background),
        "has a number that is not finite");
}

void validate_volume(const Mesh &mesh, const Volume &volume) {
  require(mesh.kind == MeshKind::Triangles && mesh.positions.empty() && !mesh.dicing, mesh.place,
          "a mesh with a 'volume' has no vertices, no 'kind' and no 'dicing'");
  require(are_finite({volume.clipping, volume.vdb_shift, volume.velocity_scale, volume.grid_time}),
          mesh.place, "the volume has a setting that is not finite");
  require(volume.velocity.size() <= 1 || volume.velocity.size() == 3, mesh.place,
          "the volume's 'velocity' must name one grid, three, or none");
  for (const VoxelGrid &grid : volume.grids) {
    validate_grid(grid, mesh.place);
  }
}

} // namespace tandem::scene
