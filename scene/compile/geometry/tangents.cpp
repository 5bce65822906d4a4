// After Mikkelsen 2008, "Simulation of Wrinkled Surfaces Revisited". Corners with the same
// position, normal and texture coordinates are one vertex. Around it, triangles that share an edge
// and show the texture the same way round form a fan, whose tangent is the mean of theirs, by
// angle.
#include "scene/compile/geometry/tangents.h"

#include "scene/compile/geometry/disjoint_sets.h"

#include <cmath>
#include <limits>
#include <tuple>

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
  using CornerEdge = std::tuple<Index, Index, Index>; // From, to, and the corner.
  std::vector<CornerEdge> edges;
  for (Index corner = 0; corner < vertices.size(); corner++) {
    if (!faces[corner / 3].collapsed) {
      edges.emplace_back(vertices[corner], vertices[next_corner(corner)], corner);
    }
  }
  std::sort(edges.begin(), edges.end());
  std::vector<Index> twins(vertices.size(), NO_INDEX);
  for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
    const auto [from, to, corner] = *edge;
    // Where more than two triangles meet, they pair off in order.
    const auto rank = edge - std::lower_bound(edges.begin(), edge, CornerEdge{from, to, 0});
    const auto back = std::lower_bound(edges.begin(), edges.end(), CornerEdge{to, from, 0});
    if (rank < edges.end() - back && std::get<0>(back[rank]) == to &&
        std::get<1>(back[rank]) == from) {
      twins[corner] = std::get<2>(back[rank]);
    }
  }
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
  const std::vector<Index> vertices = first_with_same_key(corners.size(), [&](Index index) {
    const auto &[position, normal, u, v] = corners[index];
    return std::tie(position.x, position.y, position.z, normal.x, normal.y, normal.z, u, v);
  });
  std::vector<Face> faces(corners.size() / 3);
  for (std::size_t i = 0; i < faces.size(); i++) {
    faces[i] = make_face(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2], u_wraps);
  }
  const std::vector<Index> twins = find_twins(vertices, faces);
  spread_handedness(twins, faces);
  DisjointSets fans = find_fans(twins, faces);

  std::vector<Vector3> sums(corners.size());
  for (Index corner = 0; corner < corners.size(); corner++) {
    sums[fans.find(corner)] += weighted_tangent(corners, corner, faces[corner / 3].tangent);
  }
  std::vector<float> tangents;
  tangents.reserve(4 * corners.size());
  for (Index corner = 0; corner < corners.size(); corner++) {
    const Vector3 sum = sums[fans.find(corner)];
    const Vector3 tangent = normalize_or(sum, {1, 0, 0});
    const bool right_handed = faces[corner / 3].handedness > 0 && !is_zero(sum);
    tangents.insert(tangents.end(), {tangent.x, tangent.y, tangent.z, right_handed ? 1.0f : -1.0f});
  }
  return tangents;
}

} // namespace tandem::scene
