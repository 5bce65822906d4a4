// Moves a camera as the mouse and the keys ask.
#pragma once

#include <tandem/scene.h>

#include <cmath>
#include <optional>

namespace tandem::viewer {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
  }
  friend Point operator-(Point a, Point b) { return a + b * -1; }
  friend double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Point cross(Point a, Point b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend double length(Point a) { return std::sqrt(dot(a, a)); }
  friend Point normalize(Point a) { return a * (1 / std::max(length(a), 1e-300)); }
};

inline Point point_of(const std::array<double, 3> &numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

// The camera keeps any scale, roll or mirror that it has. Lengths on the screen are in shorter
// sides of the picture, to the right and down.
class Navigation {
public:
  Navigation() = default;
  Navigation(const Value &camera, const Box &scene);

  // Of the camera's record, the fields that change how it sees.
  void set_lens(const Value &camera);

  void orbit(double across, double down);
  void pan(double across, double down);
  void zoom(double clicks);
  // In distances to the pivot.
  void fly(double right, double rise, double ahead);
  void frame(const Box &box);
  void set_pivot(Point pivot) { pivot_ = pivot; }

  [[nodiscard]] Value transform() const;
  // In the camera's own lengths, as its focus is.
  [[nodiscard]] double focus_on(Point point) const;
  // From the picture's middle. Nothing if it is behind, or in a panorama.
  [[nodiscard]] std::optional<std::array<double, 2>> project(Point point) const;
  // The reverse: where it starts, and its unit direction.
  [[nodiscard]] std::array<Point, 2> ray_through(double across, double down) const;
  [[nodiscard]] std::array<double, 2> direction_on_screen(Point way) const {
    return {dot(way, rightward()), -dot(way, upward())};
  }
  [[nodiscard]] double depth_of(Point point) const { return dot(point - eye_, forward()); }
  // The shorter side's length at that depth.
  [[nodiscard]] double span_at(double depth) const;

  Point up = {0, 0, 1}; // What it orbits around.

private:
  [[nodiscard]] Point rightward() const {
    return is_panorama_ ? normalize(axes_[1]) * -1 : normalize(axes_[0]);
  }
  [[nodiscard]] Point upward() const { return normalize(axes_[is_panorama_ ? 2 : 1]); }
  [[nodiscard]] Point forward() const { return normalize(axes_[is_panorama_ ? 0 : 2]); }
  void turn(Point axis, double angle);
  void shift(Point offset);
  void scale_view(double factor);

  std::array<Point, 3> axes_ = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Point eye_;
  Point pivot_ = {0, 0, 1};
  double scene_size_ = 1;
  double field_of_view_ = 1;
  bool is_orthographic_ = false;
  bool is_panorama_ = false;
};

} // namespace tandem::viewer
