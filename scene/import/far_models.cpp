#include "scene/import/far_models.h"

#include "scene/model/placements.h"
#include "scene/model/pose.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr std::size_t max_sampled_points = 1024;

double median_of(std::vector<double> numbers) {
  const auto middle = numbers.begin() + static_cast<std::ptrdiff_t>(numbers.size() / 2);
  std::ranges::nth_element(numbers, middle);
  return *middle;
}

Point exactly_placed(const Matrix &transform, Vector3 point) {
  return origin_of(transform * Matrix::translation(point));
}

std::vector<Point> sample_world_points(const Scene &scene) {
  const std::size_t object_stride = scene.objects.size() / max_sampled_points + 1;
  const std::size_t each = max_sampled_points * object_stride / (scene.objects.size() + 1) + 1;
  std::vector<Point> points;
  for (std::size_t i = 0; i < scene.objects.size(); i += object_stride) {
    const Object &object = scene.objects[i];
    const Mesh &mesh = scene.meshes[object.mesh];
    if (count_placements(scene, object) == 0) {
      continue;
    }
    const Matrix place = placement_of(scene, object, 0);
    const std::size_t stride = mesh.triangles.size() / each + 1;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); triangle += stride) {
      for (const Index vertex : mesh.triangles[triangle]) {
        points.push_back(exactly_placed(place, mesh.positions[vertex]));
      }
    }
  }
  return points;
}

void move_origin_to(Point origin, Scene &scene) {
  const Matrix back = translation_by(origin);
  const Matrix move = translation_by({-origin[0], -origin[1], -origin[2]});
  for (Bone &bone : scene.rig.bones) {
    bone.fixed = bone.parent == NO_INDEX ? move * bone.fixed : bone.fixed;
  }
  // The bones have moved a skinned mesh already.
  std::vector<bool> is_skinned(scene.meshes.size());
  for (const Deformer &deformer : scene.rig.deformers) {
    is_skinned[deformer.mesh] = !deformer.joints.empty();
  }
  for (Object &object : scene.objects) {
    object.transform = move * object.transform * (is_skinned[object.mesh] ? back : Matrix{});
  }
  for (Attachment &attachment : scene.rig.attachments) {
    if (attachment.kind == AttachedKind::Object &&
        is_skinned[scene.objects[attachment.index].mesh]) {
      attachment.offset = attachment.offset * back;
    }
  }
  for (Light &light : scene.lights) {
    light.transform = move * light.transform;
  }
  for (NamedCamera &named : scene.cameras) {
    named.camera.transform = move * named.camera.transform;
  }
  scene.setup.origin = origin_of(scene.setup.from_file_axes.inverse().value_or(Matrix{}) * back);
}

} // namespace

Matrix translation_by(Point offset) {
  return {{{{1, 0, 0, offset[0]}, {0, 1, 0, offset[1]}, {0, 0, 1, offset[2]}}}};
}

Point origin_of(const Matrix &matrix) {
  return {matrix.rows[0][3], matrix.rows[1][3], matrix.rows[2][3]};
}

Vector3 rounded(Point point, Point origin) {
  return {static_cast<float>(point[0] - origin[0]), static_cast<float>(point[1] - origin[1]),
          static_cast<float>(point[2] - origin[2])};
}

Point local_origin(std::span<const Point> points) {
  std::array<std::vector<double>, 3> axes;
  for (std::size_t i = 0; i < points.size(); i += points.size() / max_sampled_points + 1) {
    // Some exporters write zeros for a vertex that is not used.
    const bool counts = all_finite(rounded(points[i])) && points[i] != Point{};
    for (std::size_t axis = 0; axis < axes.size() && counts; axis++) {
      axes[axis].push_back(points[i][axis]);
    }
  }
  if (axes[0].empty()) {
    return {};
  }
  Point middle = {median_of(axes[0]), median_of(axes[1]), median_of(axes[2])};
  std::vector<double> reaches;
  for (std::size_t i = 0; i < axes[0].size(); i++) {
    if (const float reach =
            max_component(fabs(rounded({axes[0][i], axes[1][i], axes[2][i]}, middle)));
        reach > 0) {
      reaches.push_back(reach);
    }
  }
  const double distance = max_component(fabs(rounded(middle)));
  const double spread = reaches.empty() ? 1 : median_of(reaches);
  const double radius = reaches.empty() ? 1 : std::ranges::max(reaches);
  // A town is wide, but has details of centimetres, which a float loses beyond 10 km.
  const bool is_far = distance > 4096 * radius || (distance > 1e4 && distance > 16 * spread);
  if (!is_far) {
    return {};
  }
  const double step = std::pow(10, std::ceil(std::log10(spread)));
  for (double &coordinate : middle) {
    coordinate = step * std::round(coordinate / step);
  }
  return middle;
}

void come_to_rest(Scene &scene, const util::Place &place, util::Log &log) {
  try {
    validate_rig(scene, scene.rig);
  } catch (const util::InputError &error) {
    throw util::InputError(place, error.what());
  }
  pose(scene, {}, 0);
  if (const Point origin = local_origin(sample_world_points(scene)); origin != Point{}) {
    move_origin_to(origin, scene);
    pose(scene, {}, 0);
    const auto [x, y, z] = scene.setup.origin;
    log.info(place.describe(fmt::format(
        "it lies far out, so its point {:.10g},{:.10g},{:.10g} becomes the scene's origin", x, y,
        z)));
  }
  if (scene.rig.animations.empty()) {
    scene.rig = {};
  }
}

} // namespace tandem::scene
