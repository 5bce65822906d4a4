#include "cameras.h"

#include <cmath>
#include <numbers>
#include <random>

namespace tandem::cli {
namespace {

constexpr double radians = std::numbers::pi / 180;

// Each model's is its own, whatever others are rendered with it.
double first_azimuth(const ListedModel &model, std::optional<int> seed) {
  if (!seed) {
    return 0;
  }
  std::vector<std::uint32_t> words = {static_cast<std::uint32_t>(*seed)};
  for (const unsigned char letter : model.folder.generic_string()) {
    words.push_back(letter);
  }
  std::seed_seq sequence(words.begin(), words.end());
  return 2 * std::numbers::pi * 0x1p-32 * static_cast<double>(std::mt19937(sequence)());
}

// The azimuth runs from the front, which is -Y, towards +X.
Value world_to_camera(double azimuth, double elevation, double distance) {
  const double across = std::sin(azimuth);
  const double along = std::cos(azimuth);
  const double up = std::sin(elevation);
  const double level = std::cos(elevation);
  return {along,           across,        0,      0, //
          up * across,     -up * along,   -level, 0, //
          -level * across, level * along, -up,    distance};
}

} // namespace

std::vector<ViewEdits> cameras_around(const Box &bounds, const ListedModel &model,
                                      const Arguments &arguments) {
  const ViewsArguments &views = arguments.views;
  const double radius = std::hypot(bounds.high[0], bounds.high[1], bounds.high[2]);
  const double distance = views.distance.value_or(
      radius / std::sin(radians * arguments.load.field_of_view.value_or(0) / 2));
  const double low = std::sin(radians * views.elevations[0]);
  const double high = std::sin(radians * views.elevations[1]);
  const double turns = low == high ? 1.0 / views.count : 2 - std::numbers::phi;
  const double start = first_azimuth(model, arguments.load.seed);
  std::vector<ViewEdits> cameras;
  for (int i = 0; i < views.count; i++) {
    const double elevation = std::asin(std::lerp(low, high, (i + 0.5) / views.count));
    const Value place =
        world_to_camera(start + 2 * std::numbers::pi * turns * i, elevation, distance);
    cameras.emplace_back().emplace_back("camera/opencv", Record{{"world_to_camera", place}});
  }
  return cameras;
}

// Its pixels count from the image's corner, not from the centre of the first.
Json describe_lens(const Value &camera) {
  const std::vector<double> k = camera["K"].numbers();
  const int width = camera["width"].integer();
  const int height = camera["height"].integer();
  return {{"camera_model", "OPENCV"},
          {"w", width},
          {"h", height},
          {"fl_x", k[0]},
          {"fl_y", k[4]},
          {"cx", k[2] + 0.5},
          {"cy", k[5] + 0.5},
          {"camera_angle_x", 2 * std::atan(width / (2 * k[0]))},
          {"camera_angle_y", 2 * std::atan(height / (2 * k[4]))}};
}

// From the camera to the world, in OpenGL's axes.
Json transform_matrix(const Value &camera) {
  const std::vector<double> m = camera["world_to_camera"].numbers();
  Json rows = Json::array();
  for (std::size_t i = 0; i < 3; i++) {
    const double origin = -(m[i] * m[3] + m[4 + i] * m[7] + m[8 + i] * m[11]);
    rows.push_back({m[i], -m[4 + i], -m[8 + i], origin});
  }
  rows.push_back({0.0, 0.0, 0.0, 1.0});
  return rows;
}

} // namespace tandem::cli
