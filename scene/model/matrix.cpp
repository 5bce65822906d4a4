#include "scene/model/matrix.h"

#include <cmath>
#include <limits>

namespace tandem::scene {
namespace {

double cofactor(const Matrix &m, int row, int column) {
  const auto &first = m.rows[(row + 1) % 3];
  const auto &second = m.rows[(row + 2) % 3];
  const int left = (column + 1) % 3;
  const int right = (column + 2) % 3;
  return first[left] * second[right] - first[right] * second[left];
}

Vector3 to_floats(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

} // namespace

Matrix Matrix::from_columns(Vector3 x, Vector3 y, Vector3 z, Vector3 origin) {
  return {{{{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}}};
}

Matrix Matrix::translation(Vector3 offset) {
  return from_columns({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset);
}

Matrix Matrix::scale(Vector3 factors) {
  return from_columns({factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {});
}

Matrix Matrix::rotation(double radians, Vector3 axis) {
  const double length = std::hypot(double{axis.x}, double{axis.y}, double{axis.z});
  const std::array<double, 3> unit = {axis.x / length, axis.y / length, axis.z / length};
  Matrix result;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      result.rows[row][column] = unit[row] * unit[column] * (1 - std::cos(radians));
    }
    result.rows[row][row] += std::cos(radians);
    result.rows[row][(row + 1) % 3] -= unit[(row + 2) % 3] * std::sin(radians);
    result.rows[row][(row + 2) % 3] += unit[(row + 1) % 3] * std::sin(radians);
  }
  return result;
}

Vector3 Matrix::column(int index) const {
  return to_floats(rows[0][index], rows[1][index], rows[2][index]);
}

Vector3 Matrix::apply(Vector3 point) const {
  const auto along = [&](const std::array<double, 4> &row) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
  };
  return to_floats(along(rows[0]), along(rows[1]), along(rows[2]));
}

double Matrix::determinant() const {
  return rows[0][0] * cofactor(*this, 0, 0) + rows[0][1] * cofactor(*this, 0, 1) +
         rows[0][2] * cofactor(*this, 0, 2);
}

Matrix Matrix::for_normals() const {
  double largest = std::numeric_limits<double>::min();
  for (int i = 0; i < 9; i++) {
    largest = std::max(largest, std::abs(cofactor(*this, i / 3, i % 3)));
  }
  const double divisor = determinant() < 0 ? -largest : largest;
  Matrix result;
  for (int i = 0; i < 9; i++) {
    result.rows[i / 3][i % 3] = cofactor(*this, i / 3, i % 3) / divisor;
  }
  return result;
}

std::optional<Matrix> Matrix::inverse() const {
  const double volume = determinant();
  if (volume == 0) {
    return std::nullopt;
  }
  Matrix result;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      result.rows[row][column] = cofactor(*this, column, row) / volume;
      result.rows[row][3] -= result.rows[row][column] * rows[column][3];
    }
  }
  return result.is_finite() ? std::optional(result) : std::nullopt;
}

bool Matrix::is_finite() const {
  bool finite = true;
  for (int i = 0; i < 12; i++) {
    finite = finite && std::abs(rows[i / 4][i % 4]) <= std::numeric_limits<float>::max();
  }
  return finite;
}

bool Matrix::leaves_area() const {
  return for_normals() != scale({0, 0, 0});
}

kernel::Transform Matrix::to_kernel() const {
  const auto row = [&](int i) {
    return with_w(to_floats(rows[i][0], rows[i][1], rows[i][2]), static_cast<float>(rows[i][3]));
  };
  return {row(0), row(1), row(2)};
}

Matrix operator*(const Matrix &outer, const Matrix &inner) {
  Matrix result;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 4; column++) {
      double sum = column == 3 ? outer.rows[row][3] : 0.0;
      for (int i = 0; i < 3; i++) {
        sum += outer.rows[row][i] * inner.rows[i][column];
      }
      result.rows[row][column] = sum;
    }
  }
  return result;
}

} // namespace tandem::scene
