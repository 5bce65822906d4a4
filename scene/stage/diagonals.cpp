#include "scene/stage/diagonals.h"

#include "kernel/sampling/sobol.h"
#include "scene/stage/face_tracer.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>

namespace tandem::scene {
namespace {

// In order round it, with the diagonal from the first to the third.
struct Quad {
  std::array<std::size_t, 4> corners; // Three times the triangle, plus the place in it.
  std::array<Vector3, 4> points;
};

struct QuadEntry {
  std::uint32_t key; // Of its points, in any order.
  Index mesh;
  Index triangle;

  auto operator<=>(const QuadEntry &) const = default;
};

std::optional<Quad> quad_at(const Mesh &mesh, Index triangle) {
  if (slot_of(mesh, triangle) != slot_of(mesh, triangle + 1)) {
    return std::nullopt;
  }
  std::array<Vector3, 6> points{};
  for (std::size_t i = 0; i < points.size(); i++) {
    points[i] = mesh.positions[mesh.triangles[triangle + i / 3][i % 3]];
  }
  for (std::size_t a = 0; a < 3; a++) {
    for (std::size_t b = 0; b < 3; b++) {
      const std::array order = {(a + 1) % 3, (a + 2) % 3, a, 3 + (b + 2) % 3};
      if (is_zero(points[order[0]] - points[3 + b]) &&
          is_zero(points[a] - points[3 + (b + 1) % 3])) {
        Quad quad{};
        for (std::size_t i = 0; i < 4; i++) {
          quad.corners[i] = 3 * std::size_t{triangle} + order[i];
          quad.points[i] = points[order[i]];
        }
        return quad;
      }
    }
  }
  return std::nullopt;
}

std::uint32_t key_of(const Quad &quad) {
  std::uint32_t key = 0;
  for (const Vector3 &point : quad.points) {
    std::uint32_t hash = 0;
    for (const float coordinate : {point.x, point.y, point.z}) {
      hash = kernel::hash_uint(hash + (coordinate == 0 ? 0 : kernel::as_uint(coordinate)));
    }
    key += hash;
  }
  return key;
}

// Unlike two faces of a real tetrahedron.
bool is_nearly_flat(const Quad &quad) {
  const auto &[a, b, c, d] = quad.points;
  return dot(normalize_or(cross(b - a, c - a), {}), normalize_or(cross(c - a, d - a), {})) > 0.5f;
}

bool is_reverse_cut_across(const Quad &quad, const Quad &other) {
  const auto runs_back_from = [&](std::size_t start) {
    for (std::size_t i = 0; i < 4; i++) {
      if (!is_zero(other.points[i] - quad.points[(start + 4 - i) % 4])) {
        return false;
      }
    }
    return true;
  };
  return (runs_back_from(1) || runs_back_from(3)) && is_nearly_flat(quad) && is_nearly_flat(other);
}

void flip_diagonal(Mesh &mesh, Index triangle, const Quad &quad) {
  constexpr std::array<std::size_t, 6> order = {1, 2, 3, 1, 3, 0};
  std::array<Index, 6> vertices{};
  for (std::size_t i = 0; i < order.size(); i++) {
    const std::size_t corner = quad.corners[order[i]];
    vertices[i] = mesh.triangles[corner / 3][corner % 3];
  }
  mesh.triangles[triangle] = {vertices[0], vertices[1], vertices[2]};
  mesh.triangles[triangle + 1] = {vertices[3], vertices[4], vertices[5]};
  for (Attribute &attribute : mesh.attributes) {
    if (attribute.domain != Domain::Corner) {
      continue;
    }
    std::vector<float> values;
    for (const std::size_t i : order) {
      const float *first = &attribute.values[quad.corners[i] * attribute.width];
      values.insert(values.end(), first, first + attribute.width);
    }
    std::ranges::copy(values, &attribute.values[3 * std::size_t{triangle} * attribute.width]);
  }
}

std::vector<QuadEntry> list_quads(const Scene &scene) {
  std::size_t triangles = 0;
  for (const Mesh &mesh : scene.meshes) {
    triangles += mesh.triangles.size();
  }
  std::vector<QuadEntry> entries(triangles, {0, NO_INDEX, 0});
  std::size_t first = 0;
  for (Index i = 0; i < scene.meshes.size(); first += scene.meshes[i++].triangles.size()) {
    const Mesh &mesh = scene.meshes[i];
    if (mesh.dicing) {
      continue;
    }
    tbb::parallel_for(Index{1}, static_cast<Index>(mesh.triangles.size()), [&](Index second) {
      if (const std::optional<Quad> quad = quad_at(mesh, second - 1)) {
        entries[first + second] = {key_of(*quad), i, second - 1};
      }
    });
  }
  std::erase_if(entries, [](const QuadEntry &entry) { return entry.mesh == NO_INDEX; });
  return entries;
}

} // namespace

void align_diagonals(Scene &scene) {
  std::vector<QuadEntry> entries = list_quads(scene);
  tbb::parallel_sort(entries.begin(), entries.end());
  for (std::size_t first = 0, i = 1; i < entries.size(); i++) {
    if (entries[i].key != entries[first].key) {
      first = i;
      continue;
    }
    // An earlier flip may have undone either.
    Mesh &mesh = scene.meshes[entries[i].mesh];
    const auto model = quad_at(scene.meshes[entries[first].mesh], entries[first].triangle);
    const auto quad = quad_at(mesh, entries[i].triangle);
    if (model && quad && is_reverse_cut_across(*model, *quad)) {
      flip_diagonal(mesh, entries[i].triangle, *quad);
    }
  }
}

} // namespace tandem::scene
