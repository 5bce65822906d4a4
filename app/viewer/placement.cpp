#include "placement.h"

#include <tuple>

namespace tandem::viewer {
namespace {

using Axes = std::array<Point, 3>;

Point column_of(const std::vector<double> &rows, std::size_t i) {
  return {rows.at(i), rows.at(4 + i), rows.at(8 + i)};
}

void set_column(std::vector<double> &rows, std::size_t i, Point column) {
  std::tie(rows.at(i), rows.at(4 + i), rows.at(8 + i)) = std::tie(column.x, column.y, column.z);
}

// An axis that is scaled to nothing is put across the other two; if they fail too, all are the
// world's.
Axes directions_of(const std::vector<double> &rows) {
  Axes axes = {normalize(column_of(rows, 0)), normalize(column_of(rows, 1)),
               normalize(column_of(rows, 2))};
  for (std::size_t i = 0; i < 3; i++) {
    if (length(axes.at(i)) == 0) {
      axes.at(i) = normalize(cross(axes.at((i + 1) % 3), axes.at((i + 2) % 3)));
    }
  }
  return length(cross(axes[0], axes[1])) > 0 ? axes : Axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

Axes rotation_of(const std::vector<double> &rows) {
  const Axes axes = directions_of(rows);
  const Point z = normalize(cross(axes[0], axes[1]));
  return {axes[0], cross(z, axes[0]), z};
}

Axes rotation_by(Point angles) {
  const Point side = {-std::sin(angles.z), std::cos(angles.z), 0};
  const Point x = {side.y * std::cos(angles.y), -side.x * std::cos(angles.y), -std::sin(angles.y)};
  const Point y = side * std::cos(angles.x) + cross(x, side) * std::sin(angles.x);
  return {x, y, cross(x, y)};
}

} // namespace

Point angles_of(const std::vector<double> &rows, Point wished) {
  const auto [x, y, z] = rotation_of(rows);
  if (const Axes other = rotation_by(wished); length(other[0] - x) + length(other[1] - y) < 1e-4) {
    return wished;
  }
  const double level = std::hypot(x.x, x.y);
  const bool is_locked = level < 1e-6;
  return {is_locked ? std::atan2(-z.y, y.y) : std::atan2(y.z, z.z), std::atan2(0 - x.z, level),
          is_locked ? 0 : std::atan2(x.y, x.x)};
}

Point scale_of(const std::vector<double> &rows) {
  return {length(column_of(rows, 0)), length(column_of(rows, 1)), length(column_of(rows, 2))};
}

std::vector<double> with_angles(std::vector<double> rows, Point angles) {
  const Axes from = rotation_of(rows);
  const Axes to = rotation_by(angles);
  for (std::size_t i = 0; i < 3; i++) {
    const Point old = column_of(rows, i);
    set_column(rows, i,
               to[0] * dot(from[0], old) + to[1] * dot(from[1], old) + to[2] * dot(from[2], old));
  }
  return rows;
}

std::vector<double> with_scale(std::vector<double> rows, Point scale) {
  const Axes axes = directions_of(rows);
  set_column(rows, 0, axes[0] * scale.x);
  set_column(rows, 1, axes[1] * scale.y);
  set_column(rows, 2, axes[2] * scale.z);
  return rows;
}

} // namespace tandem::viewer
