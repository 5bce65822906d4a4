#include "render/views/flow.h"

#include "kernel/camera/view.h"

#include <oneapi/tbb/parallel_for.h>

#include <limits>

namespace tandem::render {
namespace {

using scene::Matrix;
using scene::Vector3;

// What becomes of one object's points.
class Course {
public:
  Course(const SeenObject &now, const SeenObject *then, const Matrix &to_camera)
      : now_(now), then_(then), to_camera_(to_camera) {
    if (then != nullptr && then->shape != now.shape) {
      deforms_ = !std::ranges::equal(now.shape->positions, then->shape->positions,
                                     [](Vector3 a, Vector3 b) { return is_zero(a - b); });
      const bool has_same_faces = now.shape->triangles == then->shape->triangles;
      then_ = !deforms_ || (has_same_faces && !now.shape->triangles.empty()) ? then : nullptr;
    }
    if (then_ != nullptr && then_->placements() > 0 && now.placements() == 1) {
      only_change_ = change_of(0);
    }
  }

  // In the other camera's space.
  [[nodiscard]] std::optional<Vector3> follow(const SeenPoint &point, std::size_t placement) const {
    if (then_ == nullptr || placement >= then_->placements()) {
      return std::nullopt;
    }
    const Vector3 carried =
        (only_change_ ? *only_change_ : change_of(placement)).apply(point.position);
    if (!deforms_) {
      return carried;
    }
    const auto &[a, b, c] = now_.shape->triangles.at(point.triangle);
    const auto offset = [&](scene::Index vertex) {
      return then_->shape->positions[vertex] - now_.shape->positions[vertex];
    };
    return carried + transform_direction((to_camera_ * then_->placement(placement)).to_kernel(),
                                         offset(a) * (1 - point.u - point.v) + offset(b) * point.u +
                                             offset(c) * point.v);
  }

private:
  [[nodiscard]] Matrix change_of(std::size_t placement) const {
    return to_camera_ * then_->placement(placement) *
           now_.placement(placement).inverse().value_or(Matrix{});
  }

  const SeenObject &now_;
  const SeenObject *then_;
  const Matrix &to_camera_;
  bool deforms_ = false;
  std::optional<Matrix> only_change_;
};

// The column and row, from the centre of the top left pixel.
std::optional<kernel::float2> pixel_of(const kernel::KernelCamera &camera, Vector3 point) {
  const kernel::KernelOptics &optics = camera.optics;
  if (optics.view == kernel::VIEW_PERSPECTIVE &&
      !(point.z > 0 && kernel::is_unfolded(kernel::distortion_slopes(
                           &optics, {point.x / point.z, point.y / point.z})))) {
    return std::nullopt;
  }
  const kernel::float2 film = film_position(&optics, point);
  return kernel::float2{
      ((film.x - optics.film_x) / optics.film_width + 0.5f) * static_cast<float>(camera.width) -
          0.5f,
      (0.5f - (film.y - optics.film_y) / optics.film_height) * static_cast<float>(camera.height) -
          0.5f};
}

} // namespace

Label optical_flow(const Surfaces &now, const Surfaces *other) {
  const std::size_t width = now.camera.width;
  Label label = {static_cast<int>(width), static_cast<int>(now.camera.height), 2,
                 std::vector(2 * now.points.size(), std::numeric_limits<float>::quiet_NaN())};
  if (other == nullptr) {
    return label;
  }
  const Matrix to_camera = other->camera_to_world.inverse().value_or(Matrix{});
  std::map<scene::Id, const SeenObject *> others;
  for (const SeenObject &object : other->objects) {
    others[object.id] = &object;
  }
  std::vector<Course> courses;
  courses.reserve(now.objects.size());
  for (const SeenObject &object : now.objects) {
    courses.emplace_back(object, others[object.id], to_camera);
  }
  // The background is infinitely far away.
  const kernel::Transform turn = to_camera.to_kernel();
  const bool sees_directions = other->camera.optics.view != kernel::VIEW_ORTHOGRAPHIC;
  tbb::parallel_for(std::size_t{0}, now.points.size(), [&](std::size_t pixel) {
    const SeenPoint &point = now.points[pixel];
    std::optional<Vector3> there;
    if (point.placement != NO_INDEX) {
      const auto [object, placement] = now.owner_of(point);
      there = courses[object].follow(point, placement);
    } else if (sees_directions && !is_zero(point.position)) {
      there = transform_direction(turn, point.position);
    }
    if (const auto place = there ? pixel_of(other->camera, *there) : std::nullopt) {
      const std::size_t row = pixel / width;
      label.values[2 * pixel] = place->x - static_cast<float>(pixel - row * width);
      label.values[2 * pixel + 1] = place->y - static_cast<float>(row);
    }
  });
  return label;
}

} // namespace tandem::render
