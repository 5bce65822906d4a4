#include "scene/model/rig.h"

#include <cmath>

namespace tandem::scene {
namespace {

// Safe for vectors of any size.
Vector3 heading_or(Vector3 vector, Vector3 fallback) {
  const float size = max_component(fabs(vector));
  return std::isnormal(size) && all_finite(vector) ? normalize(vector / size) : fallback;
}

} // namespace

Matrix from_parts(Vector3 translation, Quaternion rotation, Vector3 scale) {
  const double x = rotation[0];
  const double y = rotation[1];
  const double z = rotation[2];
  const double w = rotation[3];
  const double squared = x * x + y * y + z * z + w * w;
  const double s = squared > 0 ? 2 / squared : 0;
  Matrix matrix = {
      {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), translation.x},
        {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), translation.y},
        {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), translation.z}}}};
  for (auto &row : matrix.rows) {
    row[0] *= scale.x;
    row[1] *= scale.y;
    row[2] *= scale.z;
  }
  return matrix;
}

Matrix rigid_part(const Matrix &matrix) {
  const Vector3 z = heading_or(matrix.column(2), {0, 0, 1});
  Vector3 x = cross(heading_or(matrix.column(1), {0, 1, 0}), z);
  if (length(x) < 1e-4f) {
    x = cross(std::abs(z.y) < 0.5f ? Vector3{0, 1, 0} : Vector3{0, 0, 1}, z);
  }
  Matrix rigid = Matrix::from_columns(normalize(x), cross(z, normalize(x)), z, {});
  for (std::size_t row = 0; row < rigid.rows.size(); row++) {
    rigid.rows[row][3] = matrix.rows[row][3];
  }
  return rigid;
}

// Each row of this table is the quaternion times four times one of its own components.
Quaternion quaternion_of(const Matrix &rotation) {
  const Vector3 x = rotation.column(0);
  const Vector3 y = rotation.column(1);
  const Vector3 z = rotation.column(2);
  const std::array<Quaternion, 4> multiples = {{
      {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
      {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
      {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
      {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
  }};
  std::size_t best = 0;
  for (std::size_t i = 1; i < 4; i++) {
    best = multiples[i][i] > multiples[best][best] ? i : best;
  }
  const auto [i, j, k, w] = multiples[best];
  const float length = std::sqrt(i * i + j * j + k * k + w * w);
  return {i / length, j / length, k / length, w / length};
}

Matrix aimed_at(const Matrix &place, const Matrix &target, const Matrix *up_target) {
  const auto towards = [&](const Matrix &other) {
    const auto along = [&](int row) {
      return static_cast<float>(other.rows[row][3] - place.rows[row][3]);
    };
    return Vector3{along(0), along(1), along(2)};
  };
  const Vector3 up = up_target != nullptr ? towards(*up_target) : Vector3{0, 0, 1};
  return rigid_part(is_zero(towards(target))
                        ? place
                        : Matrix::from_columns({}, up, towards(target), place.column(3)));
}

} // namespace tandem::scene
