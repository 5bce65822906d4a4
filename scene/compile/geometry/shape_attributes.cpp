#include "scene/compile/geometry/shape_attributes.h"

#include "scene/compile/geometry/disjoint_sets.h"
#include "scene/compile/geometry/welding.h"

#include <cmath>
#include <random>

namespace tandem::scene {
namespace {

using Edge = std::pair<Index, Index>;

float angle_between(Vector3 a, Vector3 b) {
  return std::acos(std::clamp(dot(a, b), -1.0f, 1.0f));
}

Vector3 direction_along(const Mesh &mesh, Index from, Index to) {
  return normalize_or(mesh.positions[to] - mesh.positions[from], {});
}

// Calls `visit` with the vertices of each polygon that the triangles were cut from.
template <class Visit> void for_each_polygon(const Mesh &mesh, Visit visit) {
  std::vector<Index> polygon;
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    const auto &triangle = mesh.triangles[i];
    polygon.insert(polygon.end(), triangle.begin() + (polygon.empty() ? 0 : 2), triangle.end());
    if (i + 1 >= mesh.continues_polygon.size() || !mesh.continues_polygon[i + 1]) {
      visit(polygon);
      polygon.clear();
    }
  }
}

// Blender's, which weigh each polygon by its angle; summed over the vertices that are welded.
std::vector<Vector3> welded_normals(const Mesh &mesh, const std::vector<Index> &welded) {
  std::vector<Vector3> sums(mesh.positions.size());
  for_each_polygon(mesh, [&](const std::vector<Index> &polygon) {
    const std::size_t count = polygon.size();
    const Vector3 origin = mesh.positions[polygon[0]];
    Vector3 area{};
    for (std::size_t i = 2; i < count; i++) {
      area += cross(mesh.positions[polygon[i - 1]] - origin, mesh.positions[polygon[i]] - origin);
    }
    for (std::size_t i = 0; i < count; i++) {
      const Vector3 ahead = direction_along(mesh, polygon[i], polygon[(i + 1) % count]);
      const Vector3 behind = direction_along(mesh, polygon[i], polygon[(i + count - 1) % count]);
      sums[polygon[i]] += normalize_or(area, {}) * angle_between(ahead, behind);
    }
  });
  std::vector<Vector3> normals(sums.size());
  for (std::size_t i = 0; i < sums.size(); i++) {
    normals[welded[i]] += normalize_or(sums[i], {});
  }
  return normals;
}

std::vector<Edge> welded_edges(const Mesh &mesh, const std::vector<Index> &welded) {
  std::vector<Edge> edges;
  for_each_polygon(mesh, [&](const std::vector<Index> &polygon) {
    for (std::size_t i = 0; i < polygon.size(); i++) {
      edges.emplace_back(
          std::minmax(welded[polygon[i]], welded[polygon[(i + 1) % polygon.size()]]));
    }
  });
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

} // namespace

// As Blender defines it: the angle, in half turns, between a vertex's normal and the mean direction
// of its edges, averaged with that of its neighbours. Vertices in one place count as one.
std::vector<float> compute_pointiness(const Mesh &mesh) {
  const std::size_t count = mesh.positions.size();
  const std::vector<Index> welded = first_with_same_key(count, [&](Index vertex) {
    const Vector3 &position = mesh.positions[vertex];
    return WeldKey{position.x, position.y, position.z};
  });
  const std::vector<Vector3> normals = welded_normals(mesh, welded);
  const std::vector<Edge> edges = welded_edges(mesh, welded);
  std::vector<Vector3> directions(count);
  std::vector<float> degrees(count);
  for (const auto &[a, b] : edges) {
    directions[a] += direction_along(mesh, a, b);
    directions[b] += direction_along(mesh, b, a);
    degrees[a]++;
    degrees[b]++;
  }
  std::vector<float> angles(count);
  for (std::size_t i = 0; i < count; i++) {
    const Vector3 mean_direction = directions[i] / std::max(degrees[i], 1.0f);
    angles[i] = angle_between(normalize_or(normals[i], {}), mean_direction) / PI;
  }
  std::vector<float> sums = angles;
  for (const auto &[a, b] : edges) {
    sums[a] += angles[b];
    sums[b] += angles[a];
  }
  std::vector<float> pointiness(count);
  for (std::size_t i = 0; i < count; i++) {
    pointiness[i] = sums[welded[i]] / (degrees[welded[i]] + 1);
  }
  return pointiness;
}

std::vector<float> compute_random_per_island(const Mesh &mesh) {
  DisjointSets islands(mesh.positions.size());
  for (const auto &[a, b, c] : mesh.triangles) {
    islands.join(a, b);
    islands.join(a, c);
  }
  // The standard fixes this generator's numbers, though not those of its distributions.
  std::mt19937 generator;
  std::vector<float> values(mesh.positions.size());
  for (Index vertex = 0; vertex < values.size(); vertex++) {
    const Index first = islands.find(vertex);
    values[vertex] =
        first < vertex ? values[first] : static_cast<float>(generator() >> 8) * 0x1p-24f;
  }
  return values;
}

} // namespace tandem::scene
