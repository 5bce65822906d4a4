// Meshes, which are triangles, points, curves or voxels, and their placements.
#pragma once

#include "scene/model/dicing.h"
#include "scene/model/links.h"
#include "scene/model/matrix.h"
#include "scene/model/volume.h"
#include "util/error.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tandem::scene {

using Index = std::uint32_t;

// A constant attribute has one element. No other can be read inside a volume, or on a lamp.
enum class Domain { Vertex, Corner, Triangle, Constant, Curve, Instance };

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
inline constexpr const char *intercept_attribute = "curve_intercept"; // By length, from 0 to 1.
inline constexpr const char *length_attribute = "curve_length";
inline constexpr const char *curve_random_attribute = "curve_random";
inline constexpr const char *point_random_attribute = "point_random";
inline constexpr const char *undisplaced_attribute = "undisplaced"; // The positions.
// Before the name of another: as that was before true displacement.
inline constexpr std::string_view undisplaced_prefix = "undisplaced.";
// So are these, which follow the name of another.
inline constexpr const char *tangent_suffix = ".tangent"; // With the bitangent's sign.
inline constexpr const char *factor_suffix = ".fac";      // As one number.
inline constexpr const char *alpha_suffix = ".alpha";     // One if there is none.
inline constexpr const char *or_one_suffix = ".or_one";   // One if it is missing. This comes last.

struct MaterialSlot {
  Index shader = 0;
  bool smooth = false;
};

// Ribbons and round curves are Catmull-Rom splines through their vertices, and open at the ends.
// Ribbons are flat, face every ray, and are shaded as if they were round.
enum class MeshKind { Triangles, Points, Ribbons, RoundCurves, LinearCurves };

// A mesh's vertices at one time. What it leaves empty is as in the mesh itself.
struct MotionStep {
  std::vector<Vector3> positions;
  std::vector<Vector3> normals;
  std::vector<float> radii;

  bool operator==(const MotionStep &other) const {
    const auto is_same = [](Vector3 a, Vector3 b) { return is_zero(a - b); };
    return std::ranges::equal(positions, other.positions, is_same) &&
           std::ranges::equal(normals, other.normals, is_same) && radii == other.radii;
  }
};

inline constexpr std::size_t max_splat_harmonics = 16;

// The splats at one time. What it leaves empty is as in the splats themselves.
struct SplatStep {
  std::vector<Vector3> scales;
  std::vector<std::array<float, 4>> rotations;
  std::vector<float> opacities;
  std::vector<Vector3> bases; // The first of each one's harmonics.
};

// Makes each point a Gaussian, which is cut off at the point's radius.
struct Splats {
  std::vector<Vector3> scales;                 // The standard deviations along its axes.
  std::vector<std::array<float, 4>> rotations; // Quaternions of any length: x, y, z, w.
  std::vector<float> opacities;                // In its middle.
  // For each splat in turn, equally many coefficients of spherical harmonics. All but the first are
  // kept between -1 and 1, in 8 bits.
  std::vector<Vector3> harmonics;
  std::string attribute = "radiance"; // As which shaders read the colour that those give.
  std::vector<SplatStep> motion;      // For each of the mesh's steps, or none.
};

inline constexpr std::size_t max_motion_steps = 129;
inline constexpr int max_ribbon_subdivisions = 4;

// Points and curves have just one slot.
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
  MeshKind kind = MeshKind::Triangles;
  std::vector<float> radii;       // For each vertex of points or curves.
  std::vector<Index> curve_sizes; // How many vertices each curve has. They follow one another.
  int ribbon_subdivisions = 2;    // Each halves the flat pieces between two vertices.
  // At even times from the shutter's opening to its closing; none if it keeps its shape.
  std::vector<MotionStep> motion;
  std::optional<Dicing> dicing; // With this, its polygons are the cage of a subdivision surface.
  std::optional<Volume> volume; // In place of vertices.
  std::optional<Splats> splats; // Only of points.

  [[nodiscard]] bool has_curves() const { return kind >= MeshKind::Ribbons; }
  // Triangles, points, or segments of curves.
  [[nodiscard]] std::size_t primitive_count() const {
    return kind == MeshKind::Triangles ? triangles.size() : positions.size() - curve_sizes.size();
  }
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
  std::string asset;                 // The name of what it is a part of; empty if that is itself.
  Index instances = NO_INDEX;        // Into the scene's. It is then drawn once for each of those.
  std::vector<Attribute> attributes; // Constant. A mesh's own of the same name come first.
  Links links;
  float ambient_distance = 0;       // Of Fast GI, for bounces from it. Zero: the integrator's.
  std::uint32_t group = 0;          // An id, or zero.
  Index hidden_from_when_shown = 0; // Kept while its group is hidden.
};

} // namespace tandem::scene
