// The polygons of a mesh as the cage of a subdivision surface, which OpenSubdiv evaluates at the
// limit.
#pragma once

#include "scene/compile/displacement/face_dicing.h"

#include <opensubdiv/bfr/surface.h>

#include <memory>

namespace tandem::scene {

// The numbers of one attribute over one face.
class FaceField {
public:
  void evaluate(FacePlace place, float *value) const;
  // These are for a field that is three wide. The normal is zero where there is no tangent plane.
  [[nodiscard]] Vector3 position(FacePlace place) const;
  [[nodiscard]] Vector3 position(FacePlace place, Vector3 &normal) const;

private:
  friend class Cage;
  [[nodiscard]] std::array<float, 2> coordinates(FacePlace place) const;
  void prepare(const float *values, int width, int stride);

  OpenSubdiv::Bfr::Surface<float> surface_;
  std::vector<float> patch_points_;
  int width_ = 0;
};

// Any number of threads may use it at once.
class Cage {
public:
  // `on_corners` are the attributes that will be asked for with that domain.
  Cage(const Mesh &mesh, const Dicing &dicing, std::span<const Attribute *const> on_corners);
  Cage(const Cage &) = delete;
  Cage &operator=(const Cage &) = delete;
  ~Cage();

  [[nodiscard]] std::size_t face_count() const { return first_triangles_.size(); }
  [[nodiscard]] Index first_triangle(std::size_t face) const { return first_triangles_[face]; }
  // In order round the face. Edge i runs from vertex i to the next.
  [[nodiscard]] std::span<const int> vertices_of(std::size_t face) const;
  [[nodiscard]] std::span<const int> edges_of(std::size_t face) const;
  [[nodiscard]] std::size_t edge_count() const;

  // From values on the vertices, which are smoothed as the surface is, or else stay linear.
  void set_vertex_field(std::size_t face, const std::vector<Vector3> &values, bool is_smooth,
                        FaceField &field) const;
  // Of an attribute on vertices or corners.
  void set_field(std::size_t face, const Attribute &attribute, bool is_smooth,
                 FaceField &field) const;

private:
  struct Surfaces;
  std::vector<Index> first_triangles_;
  std::unique_ptr<Surfaces> surfaces_;
};

} // namespace tandem::scene
