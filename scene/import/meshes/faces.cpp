#include "scene/import/meshes/faces.h"

#include "kernel/math/color.h"
#include "scene/import/common.h"
#include "scene/import/meshes/distinct.h"
#include "scene/model/ear_clipping.h"

#include <algorithm>
#include <cstring>

namespace tandem::scene {
namespace {

// For each position, the index of the UV that all its corners have. Nothing if there are seams.
std::vector<Index> uvs_by_position(const Faces &faces) {
  constexpr Index not_seen = NO_INDEX - 1;
  std::vector<Index> indices(faces.uvs.is_used() ? faces.positions.size() : 0, not_seen);
  for (std::size_t corner = 0; corner < faces.vertices.size() && !indices.empty(); corner++) {
    const Index position = faces.vertices[corner];
    const Index uv = faces.uvs.index_at(corner, position);
    if (indices[position] != not_seen && indices[position] != uv) {
      return {};
    }
    indices[position] = uv;
  }
  return indices;
}

void append_to(Attribute &attribute, kernel::float2 uv) {
  attribute.values.push_back(uv.x);
  attribute.values.push_back(uv.y);
}

void append_to(Attribute &attribute, Vector3 color) {
  attribute.values.insert(attribute.values.end(), {color.x, color.y, color.z});
}

// Of no set length, but never so short or long that its square is out of range.
Vector3 rescaled(Vector3 vector) {
  return vector * kernel::safe_divide(1.0f, max_component(fabs(vector)));
}

class FaceMesher {
public:
  explicit FaceMesher(const Faces &faces)
      : faces_(faces), position_uvs_(uvs_by_position(faces)),
        first_vertices_(faces.positions.size(), NO_INDEX) {
    const std::size_t count = faces.vertices.size() - 2 * faces.sizes.size();
    mesh_.place = faces.place;
    mesh_.slots.clear();
    mesh_.triangles.reserve(count);
    mesh_.triangle_slots.reserve(count);
    if (faces.uvs.is_used() && position_uvs_.empty()) {
      uvs_.domain = Domain::Corner;
      uvs_.values.reserve(6 * count);
    }
    if (faces.vertex_colors.empty() && !faces.face_colors.empty()) {
      colors_.domain = Domain::Triangle;
    }
  }

  // Returns whether it could be cut properly.
  bool add_face(Index face, Index first_corner, const FaceRun &run) {
    outline_.clear();
    for (Index i = 0; i < faces_.sizes[face]; i++) {
      outline_.push_back(faces_.positions[faces_.vertices[first_corner + i]]);
    }
    const bool is_proper = cut_polygon(outline_, pieces_);
    for (const auto &[a, b, c] : pieces_) {
      add_triangle({first_corner + a, first_corner + b, first_corner + c}, run);
      if (colors_.domain == Domain::Triangle) {
        append_to(colors_, faces_.face_colors[face]);
      }
    }
    return is_proper;
  }

  Mesh finish(std::vector<Index> *positions) && {
    mesh_.positions.reserve(vertices_.size());
    for (const SplitVertex &vertex : vertices_) {
      mesh_.positions.push_back(faces_.positions[vertex.position]);
      if (positions != nullptr) {
        positions->push_back(vertex.position);
      }
      if (uses_normals_) {
        mesh_.normals.push_back(vertex.normal);
      }
      if (!position_uvs_.empty()) {
        append_to(uvs_, faces_.uvs.value(position_uvs_[vertex.position]));
      }
      if (!faces_.vertex_colors.empty()) {
        append_to(colors_, faces_.vertex_colors[vertex.position]);
      }
    }
    for (Attribute *attribute : {&uvs_, &colors_}) {
      if (!attribute->values.empty()) {
        mesh_.attributes.push_back(std::move(*attribute));
      }
    }
    if (mesh_.slots.size() == 1) {
      mesh_.triangle_slots = std::vector<std::uint16_t>();
    }
    return std::move(mesh_);
  }

private:
  struct SplitVertex {
    Index position;
    Index smoothing_group;
    Vector3 normal; // Zero has it computed.
  };

  void add_triangle(std::array<Index, 3> corners, const FaceRun &run) {
    std::array<SplitVertex, 3> ends{};
    for (std::size_t i = 0; i < 3; i++) {
      const Index position = faces_.vertices[corners[i]];
      ends[i] = {position, 0, faces_.normals.value(faces_.normals.index_at(corners[i], position))};
    }
    bool smooth = !is_zero(ends[0].normal) || !is_zero(ends[1].normal) || !is_zero(ends[2].normal);
    if (smooth) {
      smooth = fit_to_normals(ends, corners);
      uses_normals_ = uses_normals_ || smooth;
    } else if (run.smoothing_group != 0) {
      smooth = true;
      ends[0].smoothing_group = ends[1].smoothing_group = ends[2].smoothing_group =
          run.smoothing_group;
    }
    mesh_.triangles.push_back({vertex_for(ends[0]), vertex_for(ends[1]), vertex_for(ends[2])});
    mesh_.triangle_slots.push_back(slot_for(run.material, smooth));
    if (uvs_.domain == Domain::Corner) {
      for (const Index corner : corners) {
        append_to(uvs_, faces_.uvs.value(faces_.uvs.index_at(corner, faces_.vertices[corner])));
      }
    }
  }

  // Turns over a triangle that is wound against its normals, which would render black. Drops
  // normals that only repeat the triangle's own, so that it can share vertices; then it is false.
  bool fit_to_normals(std::array<SplitVertex, 3> &ends, std::array<Index, 3> &corners) const {
    constexpr float same_direction = 0.99999f; // The cosine of a quarter of a degree.
    const auto edge = [&](std::size_t to) {
      return rescaled(faces_.positions[ends[to].position] - faces_.positions[ends[0].position]);
    };
    const Vector3 own = normalize_or(cross(edge(1), edge(2)), {});
    if (std::all_of(ends.begin(), ends.end(),
                    [&](const SplitVertex &end) { return dot(end.normal, own) < 0; })) {
      std::swap(ends[1], ends[2]);
      std::swap(corners[1], corners[2]);
    }
    const Vector3 normal = ends[0].normal;
    if (is_zero(ends[1].normal - normal) && is_zero(ends[2].normal - normal) &&
        std::abs(dot(normalize_or(normal, {}), own)) > same_direction) {
      ends[0].normal = ends[1].normal = ends[2].normal = {};
      return false;
    }
    return true;
  }

  // Most positions make one vertex, and never reach the hash table.
  Index vertex_for(const SplitVertex &vertex) {
    Index *found = &first_vertices_[vertex.position];
    if (*found != NO_INDEX && std::memcmp(&vertices_[*found], &vertex, sizeof(vertex)) != 0) {
      const Index number = later_kinds_.number_of(vertex);
      if (number == later_vertices_.size()) {
        later_vertices_.push_back(NO_INDEX);
      }
      found = &later_vertices_[number];
    }
    if (*found == NO_INDEX) {
      *found = static_cast<Index>(vertices_.size());
      vertices_.push_back(vertex);
    }
    return *found;
  }

  std::uint16_t slot_for(Index material, bool smooth) {
    const std::size_t kind = 2 * material + (smooth ? 1 : 0);
    slots_.resize(std::max(slots_.size(), kind + 1), NO_INDEX);
    if (slots_[kind] == NO_INDEX) {
      slots_[kind] = static_cast<Index>(mesh_.slots.size());
      mesh_.slots.push_back({material, smooth});
    }
    return static_cast<std::uint16_t>(slots_[kind]);
  }

  const Faces &faces_;
  Mesh mesh_;
  Attribute uvs_ = {uv_attribute, Domain::Vertex, 2};
  Attribute colors_ = {painted_attribute, Domain::Vertex, 3};
  bool uses_normals_ = false;
  std::vector<Index> position_uvs_;
  std::vector<SplitVertex> vertices_;
  std::vector<Index> first_vertices_; // For each position.
  Distinct<SplitVertex> later_kinds_;
  std::vector<Index> later_vertices_;
  std::vector<Index> slots_;
  std::vector<Vector3> outline_;
  std::vector<std::array<Index, 3>> pieces_;
};

} // namespace

void Faces::set_positions(std::span<const Point> points) {
  const Point origin = local_origin(points);
  to_file = translation_by(origin);
  positions.resize(points.size());
  std::ranges::transform(points, positions.begin(),
                         [&](const Point &point) { return rounded(point, origin); });
}

void Faces::end_face(std::size_t size) {
  sizes.push_back(static_cast<Index>(size));
  if (vertices.size() - 2 * sizes.size() > max_mesh_elements) {
    throw util::InputError(place, "the mesh has more than 2^29 triangles");
  }
}

FaceRun &Faces::new_run() {
  if (runs.back().first_face != sizes.size()) {
    runs.push_back(runs.back());
    runs.back().first_face = static_cast<Index>(sizes.size());
  }
  return runs.back();
}

Mesh mesh_from_faces(const Faces &faces, util::Log &log, std::vector<Index> *positions) {
  FaceMesher mesher(faces);
  std::size_t run = 0;
  Index corner = 0;
  for (Index face = 0; face < faces.sizes.size(); corner += faces.sizes[face++]) {
    run += run + 1 < faces.runs.size() && faces.runs[run + 1].first_face == face ? 1 : 0;
    if (!mesher.add_face(face, corner, faces.runs[run])) {
      log.warn_once(faces.place, "a polygon is too intricate to cut into triangles properly");
    }
  }
  Mesh mesh = std::move(mesher).finish(positions);
  clean_mesh(mesh, log);
  return mesh;
}

void make_colors_linear(std::vector<Vector3> &colors) {
  const bool are_bytes = std::any_of(colors.begin(), colors.end(), [](Vector3 color) {
    return all_finite(color) && max_component(color) > 2;
  });
  for (Vector3 &color : colors) {
    for (float *channel : {&color.x, &color.y, &color.z}) {
      if (kernel::is_finite(*channel)) {
        const float encoded = are_bytes ? *channel / 255 : *channel;
        *channel = kernel::srgb_to_linear(std::clamp(encoded, 0.0f, 1.0f));
      }
    }
  }
}

} // namespace tandem::scene
