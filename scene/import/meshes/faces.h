// Polygons as OBJ and PLY hold them, and how they become a mesh.
#pragma once

#include "scene/import/far_models.h"

#include <vector>

namespace tandem::scene {

// Linear, and three wide.
inline constexpr const char *painted_attribute = "Color";

// Each takes two of a mesh's slots: a flat and a smooth one.
inline constexpr std::size_t max_face_materials = 32768;
// Keeps corners, and any vertices made for them, within an Index.
inline constexpr std::size_t max_mesh_elements = std::size_t{1} << 29;

template <class Value> struct CornerValues {
  std::vector<Value> values;
  bool by_vertex = false;     // There is a value for each position, and `indices` is not used.
  std::vector<Index> indices; // A corner has no value if this has NO_INDEX, or stops before it.

  [[nodiscard]] Index index_at(std::size_t corner, Index vertex) const {
    return by_vertex ? vertex : corner < indices.size() ? indices[corner] : NO_INDEX;
  }
  [[nodiscard]] Value value(Index index) const {
    return index == NO_INDEX ? Value{} : values[index];
  }
  [[nodiscard]] bool is_used() const { return by_vertex || !indices.empty(); }
  // Corners must come in order.
  void refer(std::size_t corner, Index index) {
    indices.resize(corner, NO_INDEX);
    indices.push_back(index);
  }
};

// What holds from one face until the next run.
struct FaceRun {
  Index first_face = 0;
  Index material = 0;
  Index smoothing_group = 0; // Zero is flat. Normals count for more.
};

// Its maker checks that the indices and the lengths of the lists fit together.
struct Faces {
  util::Place place;
  std::vector<Vector3> positions;
  Matrix to_file;              // From the positions to the file's own.
  std::vector<Index> sizes;    // Of each face: three or more.
  std::vector<Index> vertices; // At each corner, face after face.
  CornerValues<Vector3> normals;
  CornerValues<kernel::float2> uvs;
  std::vector<Vector3> vertex_colors; // For each position, or none.
  std::vector<Vector3> face_colors;   // For each face, or none. Vertex colours count for more.
  std::vector<FaceRun> runs = {{}};

  // Rounds them about an origin of their own, if they lie far out.
  void set_positions(std::span<const Point> points);
  // Makes a face of the last `size` corners.
  void end_face(std::size_t size);
  // For the faces still to come.
  FaceRun &new_run();
};

// A clean mesh, whose slots have the faces' material numbers where shaders belong. It has only the
// vertices that faces use, split where their normals or smoothing groups differ. If asked, it
// tells which position each vertex has.
Mesh mesh_from_faces(const Faces &faces, util::Log &log, std::vector<Index> *positions = nullptr);

// From sRGB, in a range of 0 to 1, or 0 to 255 if any is far above 1.
void make_colors_linear(std::vector<Vector3> &colors);

} // namespace tandem::scene
