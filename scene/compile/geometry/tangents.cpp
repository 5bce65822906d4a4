// After Mikkelsen 2008, "Simulation of Wrinkled Surfaces Revisited". Corners with the same
// position, normal and texture coordinates are one vertex. Around it, triangles that share an edge
// and show the texture the same way round form a fan, whose tangent is the mean of theirs, by
// angle.
#include "scene/compile/geometry/tangents.h"

#include "scene/compile/geometry/disjoint_sets.h"
#include "scene/compile/geometry/welding.h"

#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <limits>
#include <span>

namespace tandem::scene {
namespace {

struct Face {
  Vector3 tangent{};  // Zero if the texture coordinates span no area.
  int handedness = 0; // Zero while that leaves it open.
  bool collapsed = false;
};

Index next_corner(Index corner) {
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// Safe for vectors of any size.
Vector3 direction_of(Vector3 vector) {
  const float size = max_component(fabs(vector));
  return size >= std::numeric_limits<float>::min() && all_finite(vector) ? normalize(vector / size)
                                                                         : Vector3{};
}

Face make_face(const TexturedCorner &a, const TexturedCorner &b, const TexturedCorner &c,
               bool u_wraps) {
  const Vector3 to_b = b.position - a.position;
  const Vector3 to_c = c.position - a.position;
  Face face;
  face.collapsed = is_zero(to_b) || is_zero(to_c) || is_zero(c.position - b.position);
  const auto u_to = [&](const TexturedCorner &corner) {
    const float difference = corner.u - a.u;
    return u_wraps ? difference - std::nearbyint(difference) : difference;
  };
  const float area = u_to(b) * (c.v - a.v) - (b.v - a.v) * u_to(c);
  if (!face.collapsed && std::abs(area) > std::numeric_limits<float>::min()) {
    face.handedness = area > 0 ? 1 : -1;
    face.tangent =
        direction_of(to_b * (c.v - a.v) - to_c * (b.v - a.v)) * static_cast<float>(face.handedness);
  }
  return face;
}

// For the edge that leaves each corner: the corner from which another triangle runs back along it.
std::vector<Index> find_twins(const std::vector<Index> &vertices, const std::vector<Face> &faces) {
  using Leaving = std::pair<Index, Index>; // The vertex that it leads to, and its corner.
  std::vector<Index> starts(vertices.size() + 1);
  for (Index corner = 0; corner < vertices.size(); corner++) {
    starts[vertices[corner]] += faces[corner / 3].collapsed ? 0 : 1;
  }
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  std::vector<Leaving> edges(starts.back());
  for (Index corner = 0; corner < vertices.size(); corner++) {
    if (!faces[corner / 3].collapsed) {
      edges[--starts[vertices[corner]]] = {vertices[next_corner(corner)], corner};
    }
  }
  const auto edges_from = [&](Index vertex) {
    return std::span(edges).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]);
  };
  const auto count = static_cast<Index>(vertices.size());
  tbb::parallel_for(Index{0}, count, [&](Index from) { std::ranges::sort(edges_from(from)); });

  std::vector<Index> twins(vertices.size(), NO_INDEX);
  tbb::parallel_for(Index{0}, count, [&](Index from) {
    const std::span<const Leaving> own = edges_from(from);
    // Where more than two triangles meet, they pair off in order.
    for (std::size_t i = 0, rank = 0; i < own.size(); i++) {
      const auto [to, corner] = own[i];
      rank = i > 0 && own[i - 1].first == to ? rank + 1 : 0;
      const std::span<const Leaving> theirs = edges_from(to);
      const std::size_t back =
          std::ranges::lower_bound(theirs, Leaving{from, 0}) - theirs.begin() + rank;
      if (back < theirs.size() && theirs[back].first == from) {
        twins[corner] = theirs[back].second;
      }
    }
  });
  return twins;
}

// A triangle with no handedness of its own takes that of the first neighbour that reaches it.
void spread_handedness(const std::vector<Index> &twins, std::vector<Face> &faces) {
  std::vector<Index> reached;
  for (Index face = 0; face < faces.size(); face++) {
    if (faces[face].handedness != 0) {
      reached.push_back(face);
    }
  }
  for (std::size_t i = 0; i < reached.size(); i++) {
    const Index face = reached[i];
    for (Index corner = 3 * face; corner < 3 * face + 3; corner++) {
      if (twins[corner] != NO_INDEX && faces[twins[corner] / 3].handedness == 0) {
        faces[twins[corner] / 3].handedness = faces[face].handedness;
        reached.push_back(twins[corner] / 3);
      }
    }
  }
}

// The face's tangent in the plane across the corner's normal, times the corner's angle there.
Vector3 weighted_tangent(const std::vector<TexturedCorner> &corners, Index index, Vector3 tangent) {
  const TexturedCorner &corner = corners[index];
  const auto flattened = [&](Vector3 vector) {
    return direction_of(vector - corner.normal * dot(corner.normal, vector));
  };
  const Index next = next_corner(index);
  const float cosine = dot(flattened(corners[next].position - corner.position),
                           flattened(corners[next_corner(next)].position - corner.position));
  return flattened(tangent) * std::acos(std::clamp(cosine, -1.0f, 1.0f));
}

DisjointSets find_fans(const std::vector<Index> &twins, const std::vector<Face> &faces) {
  DisjointSets fans(twins.size());
  for (Index corner = 0; corner < twins.size(); corner++) {
    const Index twin = twins[corner];
    if (twin != NO_INDEX && faces[twin / 3].handedness == faces[corner / 3].handedness) {
      fans.join(corner, next_corner(twin));
    }
  }
  return fans;
}

} // namespace

std::vector<float> compute_tangents(const std::vector<TexturedCorner> &corners, bool u_wraps) {
  const auto count = static_cast<Index>(corners.size());
  const std::vector<Index> vertices = first_with_same_key(count, [&](Index index) {
    const auto &[position, normal, u, v] = corners[index];
    return WeldKey{position.x, position.y, position.z, normal.x, normal.y, normal.z, u, v};
  });
  std::vector<Face> faces(count / 3);
  tbb::parallel_for(std::size_t{0}, faces.size(), [&](std::size_t i) {
    faces[i] = make_face(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2], u_wraps);
  });
  const std::vector<Index> twins = find_twins(vertices, faces);
  spread_handedness(twins, faces);
  const std::vector<Index> fans = find_fans(twins, faces).names();

  // Each fan's sum gathers at its lowest corner.
  std::vector<Vector3> sums(count);
  tbb::parallel_for(Index{0}, count, [&](Index corner) {
    sums[corner] = weighted_tangent(corners, corner, faces[corner / 3].tangent);
  });
  for (Index corner = 0; corner < count; corner++) {
    if (fans[corner] != corner) {
      sums[fans[corner]] += sums[corner];
    }
  }
  std::vector<float> tangents(4 * corners.size());
  tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t corner) {
    const Vector3 sum = sums[fans[corner]];
    const Vector3 tangent = normalize_or(sum, {1, 0, 0});
    const bool right_handed = faces[corner / 3].handedness > 0 && !is_zero(sum);
    std::ranges::copy(std::array{tangent.x, tangent.y, tangent.z, right_handed ? 1.0f : -1.0f},
                      &tangents[4 * corner]);
  });
  return tangents;
}

} // namespace tandem::scene
