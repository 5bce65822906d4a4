#include "render/api/calibration.h"

#include "util/text.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem {
namespace {

using scene::Matrix;

// In pixels, from the centre of the top left one.
struct Intrinsics {
  double width = 0, height = 0;
  double fx = 0, fy = 0, cx = 0, cy = 0;
};

// Each takes one convention's axes to Tandem's, and back.
Matrix flip_for_opencv() {
  return Matrix::scale({1, -1, 1});
}
Matrix flip_for_opengl() {
  return Matrix::scale({1, 1, -1});
}

void require_that(bool condition, const std::string &cause) {
  if (!condition) {
    throw util::Error(cause);
  }
}

double axis_product(const Matrix &matrix, std::size_t a, std::size_t b) {
  const auto &rows = matrix.rows;
  return rows[0][a] * rows[0][b] + rows[1][a] * rows[1][b] + rows[2][a] * rows[2][b];
}

double axis_length(const Matrix &matrix, std::size_t axis) {
  return std::sqrt(axis_product(matrix, axis, axis));
}

Matrix without_scale(const Matrix &matrix) {
  Matrix result = matrix;
  for (auto &row : result.rows) {
    for (std::size_t axis = 0; axis < 3; axis++) {
      row[axis] /= axis_length(matrix, axis);
    }
  }
  return result;
}

// As far as numbers that were written with four digits can be.
bool is_rigid(const Matrix &matrix) {
  double error = 0;
  for (std::size_t a = 0; a < 3; a++) {
    for (std::size_t b = a; b < 3; b++) {
      error += std::abs(axis_product(matrix, a, b) - (a == b ? 1 : 0));
    }
  }
  return error < 2e-3 && matrix.determinant() > 0;
}

Intrinsics intrinsics_of(const scene::Camera &camera) {
  const auto width = static_cast<double>(camera.width);
  const auto height = static_cast<double>(camera.height);
  const double focal = std::min(width, height) / (2 * std::tan(camera.field_of_view / 2.0)) *
                       axis_length(camera.transform, 2);
  return {width,
          height,
          focal / (camera.frame_scale_x * axis_length(camera.transform, 0)),
          focal / (camera.frame_scale_y * axis_length(camera.transform, 1)),
          (width - 1) / 2 - camera.shift_x * std::max(width, height),
          (height - 1) / 2 + camera.shift_y * std::max(width, height)};
}

void set_intrinsics(const Intrinsics &k, Record &fields) {
  require_that(k.fx > 0 && k.fy > 0, "the focal lengths must be above 0");
  const double focal = k.width < k.height ? k.fx : k.fy;
  fields["type"] = "perspective";
  fields["field_of_view"] = 2 * std::atan(std::min(k.width, k.height) / (2 * focal));
  fields["frame_scale_x"] = focal / k.fx;
  fields["frame_scale_y"] = focal / k.fy;
  fields["shift_x"] = ((k.width - 1) / 2 - k.cx) / std::max(k.width, k.height);
  fields["shift_y"] = (k.cy - (k.height - 1) / 2) / std::max(k.width, k.height);
}

std::vector<double> numbers_of(const Matrix &matrix) {
  std::vector<double> numbers;
  for (const auto &row : matrix.rows) {
    numbers.insert(numbers.end(), row.begin(), row.end());
  }
  numbers.insert(numbers.end(), {0, 0, 0, 1});
  return numbers;
}

std::vector<double> world_to_camera(const scene::Camera &camera, const Matrix &flip) {
  const std::string problem = why_not_calibrated(camera);
  require_that(problem.empty(), problem);
  return numbers_of((without_scale(camera.transform) * flip).inverse().value_or(Matrix{}));
}

void set_place(const Value &record, const char *name, const Matrix &flip, Record &fields) {
  if (record[name].is_null()) {
    return;
  }
  const std::vector<double> numbers = record[name].numbers();
  require_that(
      numbers.size() == 12 ||
          (numbers.size() == 16 && numbers[12] == 0 && numbers[13] == 0 && numbers[14] == 0),
      fmt::format("'{}' is 3 or 4 rows of 4 numbers, with the translation last in each", name));
  Matrix matrix;
  for (std::size_t i = 0; i < 12; i++) {
    matrix.rows[i / 4][i % 4] = numbers[i];
  }
  require_that(is_rigid(matrix), fmt::format("'{}' is not a rotation and a translation", name));
  fields["transform"] = numbers_of(matrix.inverse().value_or(Matrix{}) * flip);
}

// Starts the fields with the image's size.
Record sized_fields(const Value &record, const std::vector<std::string> &names,
                    const scene::Camera &old) {
  for (const auto &[name, value] : record.record()) {
    require_that(
        std::ranges::count(names, name) > 0,
        fmt::format("there is no field '{}'; there are: {}", name, util::join(names, ", ")));
  }
  return {{"width", record["width"].is_null() ? old.width : record["width"].integer()},
          {"height", record["height"].is_null() ? old.height : record["height"].integer()}};
}

} // namespace

std::string why_not_calibrated(const scene::Camera &camera) {
  if (camera.type != scene::CameraType::Perspective || camera.stereo.eye_offset != 0) {
    return "only a perspective camera with one eye has these matrices";
  }
  if (!is_rigid(without_scale(camera.transform) * flip_for_opencv())) {
    return "the camera mirrors or shears the picture, which these matrices cannot";
  }
  const Matrix &place = camera.transform;
  const bool is_stretched = std::abs(axis_length(place, 0) / axis_length(place, 2) - 1) > 1e-3 ||
                            std::abs(axis_length(place, 1) / axis_length(place, 2) - 1) > 1e-3;
  return is_stretched && camera.distortion != scene::Camera().distortion
             ? "the camera's transform stretches its distortion, which these matrices cannot"
             : "";
}

Value opencv_camera(const scene::Camera &camera) {
  const Intrinsics k = intrinsics_of(camera);
  return Record{{"width", camera.width},
                {"height", camera.height},
                {"K", {k.fx, 0, k.cx, 0, k.fy, k.cy, 0, 0, 1}},
                {"world_to_camera", world_to_camera(camera, flip_for_opencv())},
                {"distortion", camera.distortion}};
}

Value opengl_camera(const scene::Camera &camera) {
  require_that(camera.distortion == scene::Camera().distortion, "OpenGL has no lens distortion");
  const Intrinsics k = intrinsics_of(camera);
  const double near_plane = camera.near_clip * axis_length(camera.transform, 2);
  const double ratio = double{camera.near_clip} / camera.far_clip;
  return Record{{"width", camera.width},
                {"height", camera.height},
                {"view", world_to_camera(camera, flip_for_opengl())},
                {"projection",
                 {2 * k.fx / k.width, 0, 1 - (2 * k.cx + 1) / k.width, 0,        //
                  0, 2 * k.fy / k.height, (2 * k.cy + 1) / k.height - 1, 0,      //
                  0, 0, (1 + ratio) / (ratio - 1), 2 * near_plane / (ratio - 1), //
                  0, 0, -1, 0}}};
}

Record camera_from_opencv(const Value &record, const scene::Camera &old) {
  Record fields =
      sized_fields(record, {"width", "height", "K", "world_to_camera", "distortion"}, old);
  set_place(record, "world_to_camera", flip_for_opencv(), fields);
  if (!record["K"].is_null()) {
    const std::vector<double> k = record["K"].numbers();
    require_that(k.size() == 9 && k[3] == 0 && k[6] == 0 && k[7] == 0 && k[8] == 1,
                 "'K' is the rows (fx, 0, cx), (0, fy, cy) and (0, 0, 1)");
    require_that(k[1] == 0, "'K' has a skew, which is not supported");
    set_intrinsics({fields["width"].number(), fields["height"].number(), k[0], k[4], k[2], k[5]},
                   fields);
  }
  if (!record["distortion"].is_null()) {
    std::vector<double> terms = record["distortion"].numbers();
    while (!terms.empty() && terms.back() == 0) {
      terms.pop_back();
    }
    require_that(terms.size() <= old.distortion.size(),
                 "'distortion' ends at k6: thin prisms and tilted sensors are not supported");
    terms.resize(old.distortion.size());
    fields["distortion"] = terms;
  }
  return fields;
}

Record camera_from_opengl(const Value &record, const scene::Camera &old) {
  Record fields = sized_fields(record, {"width", "height", "projection", "view"}, old);
  set_place(record, "view", flip_for_opengl(), fields);
  if (!record["projection"].is_null()) {
    const std::vector<double> p = record["projection"].numbers();
    const auto is_zero_at = [&](std::size_t i) { return p[i] == 0; };
    require_that(p.size() == 16 && p[14] == -1 && p[10] <= -1 && p[11] <= 0 &&
                     std::ranges::all_of(std::array{1, 3, 4, 7, 8, 9, 12, 13, 15}, is_zero_at),
                 "'projection' is a perspective one as glFrustum() makes it, row by row");
    const double width = fields["width"].number();
    const double height = fields["height"].number();
    set_intrinsics({width, height, p[0] * width / 2, p[5] * height / 2,
                    ((1 - p[2]) * width - 1) / 2, ((1 + p[6]) * height - 1) / 2},
                   fields);
    constexpr double endless = 1e30;
    fields["near_clip"] = p[11] / (p[10] - 1);
    fields["far_clip"] = p[10] < -1 ? std::min(p[11] / (p[10] + 1), endless) : endless;
    fields["distortion"] = scene::Camera().distortion;
  }
  return fields;
}

} // namespace tandem
