#include "navigation.h"

#include <algorithm>

namespace tandem::viewer {

Navigation::Navigation(const Value &camera, const Box &scene) {
  const std::vector<double> rows = camera["transform"].numbers();
  const auto column = [&](std::size_t i) { return Point{rows[i], rows[4 + i], rows[8 + i]}; };
  axes_ = {column(0), column(1), column(2)};
  eye_ = column(3);
  set_lens(camera);
  const Point low = point_of(scene.low);
  const Point high = point_of(scene.high);
  scene_size_ = length(high - low) > 0 ? length(high - low) : 1;
  pivot_ = eye_ + forward() * std::max(dot((low + high) * 0.5 - eye_, forward()), scene_size_ / 8);
  // Cycles' files do not say which way is up, but a camera is seldom rolled.
  if (std::abs(upward().z) < 0.3 && std::abs(rightward().y) < 0.01) {
    up = {0, upward().y > 0 ? 1.0 : -1.0, 0};
  } else if (std::abs(rightward().z) > 0.05 && std::abs(rightward().y) < 0.01) {
    up = {0, 1, 0};
  }
}

void Navigation::set_lens(const Value &camera) {
  if (!camera["field_of_view"].is_null()) {
    field_of_view_ = camera["field_of_view"].number();
  }
  if (!camera["type"].is_null()) {
    is_orthographic_ = camera["type"].text() == "orthographic";
    is_panorama_ = camera["type"].text() == "panorama";
  }
}

double Navigation::span_at(double depth) const {
  return is_orthographic_ ? 2 * length(axes_[1])
                          : 2 * std::abs(depth) * std::tan(field_of_view_ / 2);
}

// By Rodrigues' formula, about the pivot.
void Navigation::turn(Point axis, double angle) {
  const auto turned = [&](Point v) {
    return v * std::cos(angle) + cross(axis, v) * std::sin(angle) +
           axis * (dot(axis, v) * (1 - std::cos(angle)));
  };
  std::ranges::transform(axes_, axes_.begin(), turned);
  eye_ = pivot_ + turned(eye_ - pivot_);
}

void Navigation::orbit(double across, double down) {
  constexpr double radians_a_side = 3.5;
  constexpr double steepest = 1.56;
  const double handedness = dot(cross(rightward(), forward()), upward()) > 0 ? 1 : -1;
  turn(up, -across * radians_a_side * handedness);
  const double elevation = std::atan2(dot(forward(), up), dot(upward(), up));
  const double wanted = std::clamp(elevation - down * radians_a_side,
                                   std::min(elevation, -steepest), std::max(elevation, steepest));
  turn(normalize(cross(forward(), upward())), wanted - elevation);
}

void Navigation::shift(Point offset) {
  eye_ = eye_ + offset;
  pivot_ = pivot_ + offset;
}

void Navigation::pan(double across, double down) {
  shift((upward() * down - rightward() * across) * span_at(dot(pivot_ - eye_, forward())));
}

void Navigation::scale_view(double factor) {
  axes_[0] = axes_[0] * factor;
  axes_[1] = axes_[1] * factor;
}

void Navigation::zoom(double clicks) {
  const double size = is_orthographic_ ? span_at(1) : length(eye_ - pivot_);
  const double factor =
      std::clamp(size * std::pow(0.85, clicks), 1e-4 * scene_size_, 1e3 * scene_size_) / size;
  if (is_orthographic_) {
    scale_view(factor);
  } else {
    eye_ = pivot_ + (eye_ - pivot_) * factor;
  }
}

void Navigation::fly(double right, double rise, double ahead) {
  shift((rightward() * right + up * rise + forward() * ahead) *
        std::max(length(eye_ - pivot_), scene_size_ / 50));
}

void Navigation::frame(const Box &box) {
  const double radius =
      std::max(length(point_of(box.high) - point_of(box.low)) / 2, 1e-4 * scene_size_);
  pivot_ = (point_of(box.low) + point_of(box.high)) * 0.5;
  if (is_orthographic_) {
    scale_view(2 * radius / span_at(1));
  }
  eye_ = pivot_ - forward() * (is_orthographic_ || is_panorama_
                                   ? 2 * radius
                                   : radius / std::sin(field_of_view_ / 2));
}

Value Navigation::transform() const {
  const auto &[a, b, c] = axes_;
  return {a.x, b.x, c.x, eye_.x, a.y, b.y, c.y, eye_.y, a.z, b.z, c.z, eye_.z};
}

double Navigation::focus_on(Point point) const {
  return (is_panorama_ ? length(point - eye_) : dot(point - eye_, forward())) / length(axes_[2]);
}

std::optional<std::array<double, 2>> Navigation::project(Point point) const {
  const Point offset = point - eye_;
  const double depth = dot(offset, forward());
  if (is_panorama_ || depth < 1e-3 * length(offset)) {
    return std::nullopt;
  }
  return std::array{dot(offset, rightward()) / span_at(depth),
                    -dot(offset, upward()) / span_at(depth)};
}

std::array<Point, 2> Navigation::ray_through(double across, double down) const {
  const Point offset = (rightward() * across - upward() * down) * span_at(1);
  return is_orthographic_ ? std::array{eye_ + offset, forward()}
                          : std::array{eye_, normalize(forward() + offset)};
}

} // namespace tandem::viewer
