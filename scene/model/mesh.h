// Triangle meshes, and their placements.
#pragma once

#include "scene/model/matrix.h"
#include "util/error.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tandem::scene {

using Index = std::uint32_t;

enum class Domain { Vertex, Corner, Triangle };

struct Attribute {
  std::string name;
  Domain domain = Domain::Vertex;
  Index width = 1; // Numbers for each element: 1 to 4.
  std::vector<float> values;
};

// The attributes that texture nodes use unless told otherwise.
inline constexpr const char *uv_attribute = "UVMap";
inline constexpr const char *generated_attribute = "generated"; // Defaults to the positions.

struct MaterialSlot {
  Index shader = 0;
  bool smooth = false;
};

struct Mesh {
  util::Place place;
  std::vector<Vector3> positions;
  std::vector<Vector3> normals;                // For each vertex, or none: they are then computed.
  std::vector<std::array<Index, 3>> triangles; // Anticlockwise, seen from outside.
  std::vector<MaterialSlot> slots = {{}};
  std::vector<std::uint16_t> triangle_slots; // For each triangle, or none: all use the first.
  std::vector<Attribute> attributes;
};

// Objects that share a mesh are instances of it.
struct Object {
  Index mesh = 0;
  Matrix transform;
  // Shadow rays start on the rounded surface when the light is lower than this cosine.
  float terminator_offset = 0.1f;
  Index hidden_from = 0; // kernel::RAY_* bits.
  bool holdout = false;
  // For the object_info node.
  Vector3 color = {0, 0, 0};
  float alpha = 0;
  int pass_index = 0;
  std::uint32_t random_id = 0;
};

} // namespace tandem::scene
