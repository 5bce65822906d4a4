// Affine transforms in double precision, so that nesting and inverting them loses nothing.
#pragma once

#include "kernel/math/transform.h"

#include <array>
#include <optional>

namespace tandem::scene {

using Vector3 = kernel::float3;

struct Matrix {
  std::array<std::array<double, 4>, 3> rows = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  static Matrix from_columns(Vector3 x, Vector3 y, Vector3 z, Vector3 origin);
  static Matrix translation(Vector3 offset);
  static Matrix scale(Vector3 factors);
  // Right-handed, about an axis of any length but zero.
  static Matrix rotation(double radians, Vector3 axis);

  [[nodiscard]] Vector3 column(int index) const;
  [[nodiscard]] Vector3 apply(Vector3 point) const;
  [[nodiscard]] double determinant() const;
  // The transform for normals, up to a positive factor. Unlike the inverse, it always exists.
  [[nodiscard]] Matrix for_normals() const;
  [[nodiscard]] std::optional<Matrix> inverse() const;
  [[nodiscard]] bool is_finite() const;
  [[nodiscard]] kernel::Transform to_kernel() const;
  // A scale of zero is the usual way to hide something.
  [[nodiscard]] bool leaves_area() const;

  bool operator==(const Matrix &) const = default;
};

Matrix operator*(const Matrix &outer, const Matrix &inner);

} // namespace tandem::scene
