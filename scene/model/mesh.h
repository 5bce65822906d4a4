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

// A constant attribute has one element. Only such a one can be read inside a volume, or on a lamp.
enum class Domain { Vertex, Corner, Triangle, Constant };

struct Attribute {
  std::string name;
  Domain domain = Domain::Vertex;
  Index width = 1; // Numbers for each element: 1 to 4.
  std::vector<float> values;
};

// The attributes that texture nodes use unless told otherwise.
inline constexpr const char *uv_attribute = "UVMap";
inline constexpr const char *generated_attribute = "generated"; // Defaults to the positions.

// Inside a volume, the generated coordinates are the object's own, times the first plus the second.
inline constexpr const char *generated_scale_attribute = "generated_scale";
inline constexpr const char *generated_offset_attribute = "generated_offset";

// These are derived for the meshes whose shaders ask for them, unless the mesh stores its own.
inline constexpr const char *normal_attribute = "N";
inline constexpr const char *color_attribute = "vertex_color"; // The first that is four wide.
inline constexpr const char *pointiness_attribute = "pointiness";
inline constexpr const char *island_attribute = "random_per_island";
inline constexpr const char *instancer_generated_attribute = "dupli_generated";
inline constexpr const char *instancer_uv_attribute = "dupli_uv";
// So are these, which follow the name of another.
inline constexpr const char *tangent_suffix = ".tangent"; // With the bitangent's sign.
inline constexpr const char *factor_suffix = ".fac";      // As one number.
inline constexpr const char *alpha_suffix = ".alpha";     // One if there is none.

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
  // For each triangle, or none: whether its first edge is a diagonal shared with the one before.
  std::vector<bool> continues_polygon;
  std::vector<Attribute> attributes;
};

// Objects that share a mesh are instances of it.
struct Object {
  Index mesh = 0;
  Matrix transform;
  // Shadow rays start on the rounded surface when the light is lower than this cosine.
  float terminator_offset = 0.1f;
  float terminator_shading_offset = 0; // From 0 to 1: how far light is pulled back from there.
  Index hidden_from = 0;               // kernel::RAY_* bits.
  bool holdout = false;
  // For the object_info node.
  Vector3 color = {0, 0, 0};
  float alpha = 0;
  int pass_index = 0;
  std::uint32_t random_id = 0;
  // Where it sits on what scattered it. Only an object with a mesh of its own can tell its shaders.
  Vector3 instancer_generated = {0, 0, 0};
  Vector3 instancer_uv = {0, 0, 0};
  bool catches_shadows = false;
  // It may move or deform between renders, so it is never merged with others.
  bool is_loose = false;
  // Its transforms at even times from the shutter's opening to its closing; none if it keeps still.
  std::vector<Matrix> motion;
  std::string name;
  std::string asset;          // The name of what it is a part of; empty if that is itself.
  Index instances = NO_INDEX; // Into the scene's. It is then drawn once for each of those.
};

} // namespace tandem::scene
