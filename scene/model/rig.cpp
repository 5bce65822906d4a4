#include "scene/model/rig.h"

#include <cmath>

namespace tandem::scene {
namespace {

// Safe for vectors of any size.
Vector3 heading_or(Vector3 vector, Vector3 fallback) {
  const float size = largest(fabs(vector));
  return std::isnormal(size) && all_finite(vector) ? unit(vector / size) : fallback;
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
  if (norm(x) < 1e-4f) {
    x = cross(std::abs(z.y) < 0.5f ? Vector3{0, 1, 0} : Vector3{0, 0, 1}, z);
  }
  return Matrix::from_columns(unit(x), cross(z, unit(x)), z, matrix.column(3));
}

} // namespace tandem::scene
