#include "scene/compile/daylight/windows.h"

#include "scene/compile/bvh/bounds.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::float3;

// Each costs every light sample time, so it must take away this share of all the noise.
constexpr std::size_t max_windows = 4;
constexpr double min_noise_removed = 0.08;
// Fewer rays do not show where an opening's edges are.
constexpr std::size_t fewest_escapes = 12;
constexpr std::size_t max_escapes = 768;
constexpr std::size_t walls_tried = 64;

struct Wall {
  float3 point;
  kernel::Basis axes; // Its z points into the room.
};

// Of an escape through a wall, in the wall's axes.
struct Crossing {
  const Escape *escape;
  float3 from;
  std::array<float, 2> at;
};

struct Opening {
  std::array<float, 4> edges{}; // The low x and y, and then the high.
  double noise_removed = 0;

  [[nodiscard]] bool holds(const Crossing &crossing) const {
    return crossing.at[0] >= edges[0] && crossing.at[1] >= edges[1] && crossing.at[0] <= edges[2] &&
           crossing.at[1] <= edges[3];
  }
  [[nodiscard]] float3 middle() const {
    return {(edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2, 0};
  }
};

// Windows are level, and skylights most often follow the axes.
Wall wall_at(float3 point, float3 normal) {
  const float3 along = std::abs(normal.z) < 0.99f ? cross(normal, {0, 0, 1}) : float3{1, 0, 0};
  return {point, basis_along(normal, along)};
}

// Some of the surfaces that paths met, and the sides of the box around them all, for a room that
// lacks a whole wall.
std::vector<Wall> likely_walls(const std::vector<SurveyPoint> &points) {
  Bounds box;
  for (const SurveyPoint &point : points) {
    box.grow(point.position);
  }
  std::vector<Wall> walls;
  for (const float3 axis : {float3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    walls.push_back(wall_at(box.low, axis));
    walls.push_back(wall_at(box.high, -axis));
  }
  for (std::size_t i = 0; i < walls_tried; i++) {
    const SurveyPoint &point = points[points.size() * i / walls_tried];
    if (std::none_of(walls.begin(), walls.end(), [&](const Wall &wall) {
          const float3 apart = point.position - wall.point;
          return dot(wall.axes.z, point.normal) > 0.999f &&
                 std::abs(dot(apart, wall.axes.z)) < 0.005f * length(apart);
        })) {
      walls.push_back(wall_at(point.position, point.normal));
    }
  }
  return walls;
}

std::vector<Crossing> crossings_of(const Wall &wall, const std::vector<Escape> &escapes) {
  std::vector<Crossing> crossings;
  for (const Escape &escape : escapes) {
    const float3 from = basis_to_local(wall.axes, escape.origin - wall.point);
    const float3 way = basis_to_local(wall.axes, escape.direction);
    if (from.z > 0 && way.z < -1e-3f) {
      const float3 at = from - way * (from.z / way.z);
      crossings.push_back({&escape, from, {at.x, at.y}});
    }
  }
  return crossings;
}

// If every other light sample went through it.
double noise_removed_by(const Opening &opening, const std::vector<Crossing> &crossings) {
  const float area = (opening.edges[2] - opening.edges[0]) * (opening.edges[3] - opening.edges[1]);
  double removed = 0;
  for (const Crossing &crossing : crossings) {
    if (area > 0 && opening.holds(crossing)) {
      const float squared = length_squared(crossing.from - opening.middle());
      const float solid_angle =
          area * (crossing.from.z * kernel::rsqrt(squared)) / (squared + area / TWO_PI);
      removed += crossing.escape->noise / (1 + 2 * crossing.escape->pdf * solid_angle);
    }
  }
  return removed;
}

// Moves one edge after another to the best of some quantiles of the crossings.
Opening best_opening(const std::vector<Crossing> &crossings) {
  if (crossings.size() < fewest_escapes) {
    return {};
  }
  std::array<std::vector<float>, 2> sorted;
  for (std::size_t axis = 0; axis < 2; axis++) {
    for (const Crossing &crossing : crossings) {
      sorted[axis].push_back(crossing.at[axis]);
    }
    std::sort(sorted[axis].begin(), sorted[axis].end());
  }
  const auto edge_at = [&](std::size_t edge, double left_out) {
    const auto skipped = static_cast<std::size_t>(left_out * static_cast<double>(crossings.size()));
    return sorted[edge % 2][edge < 2 ? skipped : crossings.size() - 1 - skipped];
  };
  Opening best = {{edge_at(0, 0.1), edge_at(1, 0.1), edge_at(2, 0.1), edge_at(3, 0.1)}};
  for (std::size_t move = 0; move < 8; move++) {
    Opening tried = best;
    for (const double left_out : {0.0, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6}) {
      tried.edges[move % 4] = edge_at(move % 4, left_out);
      tried.noise_removed = noise_removed_by(tried, crossings);
      best = tried.noise_removed > best.noise_removed ? tried : best;
    }
  }
  const auto held = std::count_if(crossings.begin(), crossings.end(),
                                  [&](const Crossing &crossing) { return best.holds(crossing); });
  return static_cast<std::size_t>(held) < fewest_escapes ? Opening{} : best;
}

// The true edges lie a little beyond the outermost crossings.
kernel::KernelLamp portal_in(const Wall &wall, const Opening &opening) {
  constexpr float half_with_margin = 0.52f;
  return {.type = kernel::LAMP_AREA,
          .position = pack3(wall.point + basis_to_world(wall.axes, opening.middle())),
          .direction = pack3(wall.axes.z),
          .axis_u = pack3(wall.axes.x),
          .half_u = half_with_margin * (opening.edges[2] - opening.edges[0]),
          .axis_v = pack3(wall.axes.y),
          .half_v = half_with_margin * (opening.edges[3] - opening.edges[1])};
}

} // namespace

std::vector<kernel::KernelLamp> find_windows(const std::vector<SurveyPoint> &points,
                                             std::vector<Escape> escapes) {
  const std::size_t kept = std::min(escapes.size(), max_escapes);
  double noise = 0;
  for (std::size_t i = 0; i < kept; i++) {
    escapes[i] = escapes[escapes.size() * i / kept];
    noise += escapes[i].noise;
  }
  escapes.resize(kept);
  std::vector<kernel::KernelLamp> windows;
  const std::vector<Wall> walls = escapes.empty() ? std::vector<Wall>() : likely_walls(points);
  while (windows.size() < max_windows && !escapes.empty()) {
    std::vector<Opening> openings(walls.size());
    tbb::parallel_for(std::size_t{0}, walls.size(), [&](std::size_t i) {
      openings[i] = best_opening(crossings_of(walls[i], escapes));
    });
    const auto best = std::ranges::max_element(openings, {}, &Opening::noise_removed);
    if (!(best->noise_removed > min_noise_removed * noise)) {
      break;
    }
    const Wall &wall = walls[best - openings.begin()];
    windows.push_back(portal_in(wall, *best));
    for (const Crossing &crossing : crossings_of(wall, escapes)) {
      escapes[crossing.escape - escapes.data()].noise *= best->holds(crossing) ? 0.0f : 1.0f;
    }
    std::erase_if(escapes, [](const Escape &escape) { return escape.noise == 0; });
  }
  return windows;
}

} // namespace tandem::scene
