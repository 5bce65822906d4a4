#include "scene/stage/extent.h"

#include "scene/model/placements.h"
#include "scene/stage/outline.h"

#include <cmath>

namespace tandem::scene {
namespace {

void grow(std::optional<Extent> &extent, const Matrix &transform, Vector3 point, double radius) {
  if (!extent) {
    extent = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
  }
  for (std::size_t axis = 0; axis < 3; axis++) {
    const std::array<double, 4> &row = transform.rows[axis];
    const double middle = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    const double reach = radius > 0 ? radius * std::hypot(row[0], row[1], row[2]) : 0;
    extent->low[axis] = std::min(extent->low[axis], middle - reach);
    extent->high[axis] = std::max(extent->high[axis], middle + reach);
  }
}

void grow(std::optional<Extent> &extent, const Matrix &transform, const Mesh &source) {
  const Mesh voxels = source.volume ? points_around(source, *source.volume) : Mesh();
  const Mesh &mesh = source.volume ? voxels : source;
  std::vector<bool> is_used(mesh.positions.size(), mesh.kind != MeshKind::Triangles);
  for (const auto &[a, b, c] : mesh.triangles) {
    is_used[a] = is_used[b] = is_used[c] = true;
  }
  for (std::size_t i = 0; i < is_used.size(); i++) {
    if (is_used[i]) {
      grow(extent, transform, mesh.positions[i], i < mesh.radii.size() ? mesh.radii[i] : 0);
    }
  }
}

} // namespace

std::optional<Extent> extent_of(const EvaluatedScene &scene,
                                const std::function<bool(Index object)> &is_chosen) {
  std::optional<Extent> all;
  for (Index index = 0; index < scene.objects.size(); index++) {
    const Object &object = scene.objects[index];
    if (!is_chosen(index) || !object.transform.leaves_area()) {
      continue;
    }
    if (object.instances == NO_INDEX) {
      grow(all, object.transform, scene.meshes[object.mesh]);
      continue;
    }
    std::optional<Extent> own;
    grow(own, {}, scene.meshes[object.mesh]);
    for (std::size_t i = 0; own && i < count_placements(scene.authored, object); i++) {
      const Matrix transform = placement_of(scene.authored, object, i);
      for (unsigned corner = 0; corner < 8; corner++) {
        const auto side = [&](unsigned axis) {
          return static_cast<float>(((corner >> axis & 1) != 0 ? own->high : own->low)[axis]);
        };
        grow(all, transform, {side(0), side(1), side(2)}, 0);
      }
    }
  }
  return all;
}

} // namespace tandem::scene
