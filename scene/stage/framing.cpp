#include "scene/stage/framing.h"

#include "kernel/sampling/sobol.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr float one_degree = std::numbers::pi_v<float> / 180;
constexpr float usual_azimuth = 32 * one_degree;
constexpr float usual_elevation = 20 * one_degree;
constexpr float elevation_over_plate = 55 * one_degree;
// Of the frame's width or height, what the subject spans.
constexpr float filled = 0.86f;

// One for a subject that is solid along an axis, and zero for one that is flat.
float solidity(float thickness, float other, float another) {
  const float ratio = kernel::safe_divide(thickness, std::min(other, another));
  return kernel::saturate((ratio - 0.3f) / 0.3f);
}

// Zero if too few rays meet it to tell.
float visible_area(const Outline &subject, const FaceTracer &tracer, const Matrix &from_stage,
                   Vector3 forward) {
  constexpr kernel::uint rays = 512;
  constexpr int min_hits = 16;
  const Matrix view = looking(subject.center() - forward * subject.size(), forward);
  Bounds seen;
  const std::size_t stride = subject.points.size() / (1 << 14) + 1;
  for (std::size_t i = 0; i < subject.points.size(); i += stride) {
    const Vector3 offset = (subject.points[i] - subject.center()) / subject.size();
    seen.grow(Vector3{dot(offset, view.column(0)), dot(offset, view.column(1)), 0});
  }
  const Vector3 extent = seen.high - seen.low;
  const Matrix in_world = from_stage * view;
  const Vector3 direction = in_world.column(2);
  int hits = 0;
  for (kernel::uint i = 0; i < rays; i++) {
    const Vector3 start = seen.low + extent * sampler_draw(kernel::sampler_for(0, i, 0), 0);
    hits += tracer.any(in_world.apply(start * subject.size()), direction, FAR_AWAY,
                       [&](const FaceHit &hit) { return !tracer.is_culled(hit, direction); })
                ? 1
                : 0;
  }
  return hits < min_hits ? 0.0f : extent.x * extent.y * static_cast<float>(hits) / rays;
}

} // namespace

Vector3 direction_from_angles(float azimuth, float elevation) {
  return {std::sin(azimuth) * std::cos(elevation), -std::cos(azimuth) * std::cos(elevation),
          std::sin(elevation)};
}

float azimuth_of(Vector3 direction) {
  return direction.x == 0 && direction.y == 0 ? 0.0f : std::atan2(direction.x, -direction.y);
}

Matrix looking(Vector3 from, Vector3 forward) {
  forward = normalize(forward / max_component(fabs(forward)));
  const Vector3 right = normalize_or(cross(forward, Vector3{0, 0, 1}), {1, 0, 0});
  return Matrix::from_columns(right, cross(right, forward), forward, from);
}

Vector3 flattering_direction(const Outline &subject) {
  const Vector3 size =
      subject.points.empty() ? Vector3{1, 1, 1} : subject.bounds.high - subject.bounds.low;
  // A sheet may have only one side that can be seen.
  const Vector3 faces_away = {size.y * size.z, size.x * size.z, size.x * size.y};
  const Vector3 backwards = subject.facing * Vector3{-1, 1, -1} - 0.5f * faces_away;
  const float half_turn = 180 * one_degree;
  if (size.z < std::min(size.x, size.y)) {
    const float solid = solidity(size.z, size.x, size.y);
    const float over = solid == 0 && backwards.z > 0 ? -elevation_over_plate : elevation_over_plate;
    const float flat_azimuth = size.z < 0.1f * std::min(size.x, size.y) ? 0.0f : usual_azimuth;
    return -direction_from_angles(flat_azimuth, std::lerp(over, usual_elevation, solid));
  }
  if (size.y <= size.x) {
    const float solid = solidity(size.y, size.x, size.z);
    const float face_on = solid == 0 && backwards.y > 0 ? half_turn : 0.0f;
    return -direction_from_angles(face_on + solid * usual_azimuth, solid * usual_elevation);
  }
  // Long things, such as cars and animals, show best from nearer the side.
  const float solid = solidity(size.x, size.y, size.z);
  const float side_on = (solid == 0 && backwards.x > 0 ? -0.5f : 0.5f) * half_turn;
  const float oblique = std::lerp(half_turn / 3, usual_azimuth, size.x / size.y);
  return -direction_from_angles(std::lerp(side_on, oblique, solid), solid * usual_elevation);
}

Vector3 revealing_direction(const Outline &subject, const FaceTracer &tracer,
                            const Matrix &from_stage, Vector3 usual) {
  // Beside the best view's: the area that the usual one must have, and that another must.
  constexpr float min_usual_share = 0.3f;
  constexpr float min_other_share = 0.8f;
  if (subject.points.empty()) {
    return usual;
  }
  std::vector<std::pair<Vector3, float>> views; // The more natural come first.
  float best = 0;
  for (const float elevation : {usual_elevation, elevation_over_plate, -elevation_over_plate}) {
    for (const float eighths : {0.0f, -1.0f, 1.0f, -2.0f, 2.0f, -3.0f, 3.0f, 4.0f}) {
      const Vector3 forward = -direction_from_angles(usual_azimuth + eighths * PI / 4, elevation);
      views.emplace_back(forward, visible_area(subject, tracer, from_stage, forward));
      best = std::max(best, views.back().second);
    }
  }
  if (visible_area(subject, tracer, from_stage, usual) >= min_usual_share * best) {
    return usual;
  }
  const auto chosen = std::ranges::find_if(
      views, [&](const auto &view) { return view.second >= min_other_share * best; });
  return chosen != views.end() ? chosen->first : usual;
}

Vector3 place_to_see(const Outline &subject, Vector3 forward, float slope_across, float slope_up) {
  const Matrix axes = looking({0, 0, 0}, forward);
  const Vector3 center = subject.center();
  const std::array slopes = {slope_across * filled, slope_up * filled};
  Vector3 place = center;
  float distance = 0;
  float nearest = 0;
  // Each side of the frustum is pushed in until it touches; opposite sides meet at the camera.
  for (int axis = 0; axis < 2; axis++) {
    float high = 0;
    float low = 0;
    for (const Vector3 &point : subject.points) {
      const float across = dot(point - center, axes.column(axis));
      const float depth = dot(point - center, axes.column(2));
      high = std::max(high, across - slopes[axis] * depth);
      low = std::min(low, across + slopes[axis] * depth);
      nearest = std::min(nearest, depth);
    }
    place += axes.column(axis) * ((high + low) / 2);
    distance = std::max(distance, (high - low) / (2 * slopes[axis]));
  }
  return place - axes.column(2) * std::max(distance, 0.1f * subject.size() - nearest);
}

} // namespace tandem::scene
