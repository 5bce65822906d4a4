#include "scene/stage/outline.h"

#include "scene/import/vdb/vdb.h"

#include <algorithm>
#include <map>

namespace tandem::scene {
namespace {

// Across the faces, corners and edges of a cube.
constexpr std::array<Vector3, 13> extreme_axes = {{
    {1, 0, 0},
    {0, 1, 0},
    {0, 0, 1},
    {1, 1, 1},
    {1, 1, -1},
    {1, -1, 1},
    {1, -1, -1},
    {1, 1, 0},
    {1, -1, 0},
    {1, 0, 1},
    {1, 0, -1},
    {0, 1, 1},
    {0, 1, -1},
}};
constexpr std::size_t fewest_points = 6;
constexpr std::size_t max_spread_points = 4096;

struct MeshOutline {
  std::vector<Vector3> points; // Those that matter most come first.
  Vector3 facing = {0, 0, 0};
};

void add_corners(const VoxelGrid &grid, Mesh &points) {
  const auto add = [&](VoxelBox box) {
    box = overlap_of(box, grid.active.value_or(box));
    for (std::size_t i = 0; has_voxels(box) && i < 8; i++) {
      points.positions.push_back(grid.transform.apply({static_cast<float>(box[i % 2][0]),
                                                       static_cast<float>(box[i / 2 % 2][1]),
                                                       static_cast<float>(box[i / 4][2])}));
    }
  };
  std::ranges::for_each(grid.tiles, add);
  for (std::size_t i = 0; i < grid.block_count(); i++) {
    add(grid.block(i));
  }
}

MeshOutline outline_of(const Mesh &mesh, const Matrix &transform) {
  if (mesh.volume) {
    const Mesh points = points_around(mesh, *mesh.volume);
    return points.positions.empty() ? MeshOutline() : outline_of(points, transform);
  }
  MeshOutline outline;
  std::vector<bool> used(mesh.positions.size(), mesh.kind != MeshKind::Triangles);
  for (const auto &[a, b, c] : mesh.triangles) {
    used[a] = used[b] = used[c] = true;
    outline.facing +=
        cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
  }
  outline.facing = transform.for_normals().apply(outline.facing);
  outline.points.resize(2 * extreme_axes.size());
  std::array<float, 2 * extreme_axes.size()> farthest{};
  farthest.fill(-std::numeric_limits<float>::infinity());
  const std::size_t stride = mesh.positions.size() / max_spread_points + 1;
  const kernel::Transform place = transform.to_kernel();
  // From the middle of a unit sphere to its farthest point along each axis.
  std::array<Vector3, farthest.size()> bulges{};
  for (std::size_t i = 0; i < bulges.size(); i++) {
    const Vector3 axis = extreme_axes[i / 2] * (i % 2 == 0 ? 1.0f : -1.0f);
    const Vector3 local = {dot(transform.column(0), axis), dot(transform.column(1), axis),
                           dot(transform.column(2), axis)};
    bulges[i] = transform_direction(place, normalize_or(local, {}));
  }
  for (std::size_t vertex = 0; vertex < used.size(); vertex++) {
    if (!used[vertex]) {
      continue;
    }
    const Vector3 point = transform_point(place, mesh.positions[vertex]);
    const float radius = mesh.radii.empty() ? 0 : mesh.radii[vertex];
    for (std::size_t i = 0; i < farthest.size(); i++) {
      const Vector3 outermost = point + bulges[i] * radius;
      const float reach = dot(outermost, extreme_axes[i / 2]) * (i % 2 == 0 ? 1.0f : -1.0f);
      if (reach > farthest[i]) {
        farthest[i] = reach;
        outline.points[i] = outermost;
      }
    }
    if (vertex % stride == 0) {
      outline.points.push_back(point);
    }
  }
  return outline;
}

// Up to `count` of them at even steps, and those that lie farthest along each axis.
std::vector<std::size_t> telling_instances(const Instances &instances, std::size_t count) {
  const auto &transforms = instances.transforms;
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < transforms.size(); i += transforms.size() / count + 1) {
    chosen.push_back(i);
  }
  for (std::size_t axis = 0; axis < 3 && transforms.size() >= count; axis++) {
    const auto [low, high] = std::ranges::minmax_element(
        transforms, {}, [&](const auto &transform) { return transform[4 * axis + 3]; });
    chosen.push_back(low - transforms.begin());
    chosen.push_back(high - transforms.begin());
  }
  return chosen;
}

} // namespace

Mesh points_around(const Mesh &mesh, const Volume &volume) {
  Mesh points = {.kind = MeshKind::Points};
  for (const VoxelGrid &grid : volume.grids) {
    add_corners(grid, points);
  }
  if (!volume.vdb.empty()) {
    util::Log unheard; // The compiler will say the same.
    const VdbRequest request = {volume.vdb, {}, volume.clipping, true};
    for (const VoxelGrid &grid :
         read_vdb_grids(request, place_of_vdb(mesh, volume), unheard).grids) {
      add_corners(grid, points);
    }
  }
  return points;
}

void Outline::add(const Scene &scene, const Matrix &to_stage, std::size_t max_points) {
  std::vector<std::size_t> users(scene.meshes.size());
  for (const Object &object : scene.objects) {
    users[object.mesh] += object.instances == NO_INDEX ? 1 : 2;
  }
  const std::size_t each = std::max(fewest_points, max_points / (scene.objects.size() + 1));
  const auto take = [&](const MeshOutline &part, const Matrix &transform, std::size_t count) {
    facing += transform.for_normals().apply(part.facing);
    for (std::size_t i = 0; i < std::min(count, part.points.size()); i++) {
      const Vector3 point = transform.apply(part.points[i]);
      // Compiling reports a mesh that is out of all range.
      if (all_finite(point * point)) {
        bounds.grow(points.emplace_back(point));
      }
    }
  };
  std::map<Index, MeshOutline> shared;
  for (const Object &object : scene.objects) {
    const Mesh &mesh = scene.meshes[object.mesh];
    const Matrix transform = to_stage * object.transform;
    if ((mesh.primitive_count() == 0 && !mesh.volume) ||
        is_zero(transform.for_normals().apply({1, 2, 4}))) {
      continue;
    }
    if (users[object.mesh] == 1) {
      take(outline_of(mesh, transform), {}, each);
      continue;
    }
    if (!shared.contains(object.mesh)) {
      shared[object.mesh] = outline_of(mesh, {});
    }
    if (object.instances == NO_INDEX) {
      take(shared[object.mesh], transform, each);
      continue;
    }
    const Instances &instances = scene.instances[object.instances];
    const std::vector<std::size_t> chosen = telling_instances(instances, each / fewest_points + 1);
    for (const std::size_t i : chosen) {
      if (const Matrix own = instances.transform(i); own.leaves_area()) {
        take(shared[object.mesh], transform * own, std::max(fewest_points, each / chosen.size()));
      }
    }
  }
}

Outline Outline::swept() const {
  constexpr std::size_t angles = 24;
  constexpr std::size_t max_points = 1 << 14;
  Outline all;
  for (std::size_t angle = 0; angle < angles; angle++) {
    const Matrix turn =
        Matrix::translation(center()) *
        Matrix::rotation(2 * std::numbers::pi * static_cast<double>(angle) / angles, {0, 0, 1}) *
        Matrix::translation(-center());
    const std::size_t stride = points.size() / max_points + 1;
    for (std::size_t i = angle % stride; i < points.size(); i += stride) {
      all.bounds.grow(all.points.emplace_back(turn.apply(points[i])));
    }
  }
  return all;
}

float Outline::size() const {
  const float diagonal = points.empty() ? 0.0f : length(bounds.high - bounds.low);
  return diagonal > 0 && kernel::is_finite(diagonal) ? diagonal : 1.0f;
}

Vector3 Outline::center() const {
  return points.empty() ? Vector3{0, 0, 0} : bounds.center();
}

} // namespace tandem::scene
