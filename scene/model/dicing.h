// Adaptive subdivision: how a cage is cut into triangles of about a given size.
#pragma once

#include "scene/model/camera.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace tandem::scene {

enum class Subdivision { CatmullClark, Linear };
// What stays straight or sharp in attributes on corners, such as UVs. Each keeps more than the
// last.
enum class UvSmoothing { All, KeepCorners, KeepJunctions, KeepConcave, KeepBoundaries, None };

inline constexpr int finest_dicing_level = 16;

struct Dicing {
  Subdivision scheme = Subdivision::CatmullClark;
  float pixel_size = 1;         // The length of an edge, in pixels of the camera at that distance.
  float edge_length = 0;        // Unless it is zero, that length in the mesh's own space instead.
  float offscreen_scale = 4;    // How fast edges grow outside the camera's view.
  int max_level = 12;           // No edge of the cage is cut into more than 2 to this power.
  std::optional<Camera> camera; // If it is not the scene's.
  bool keeps_corners = true;    // Of open edges.
  UvSmoothing uv_smoothing = UvSmoothing::KeepBoundaries;
  // Sharpnesses count the levels for which an edge or a vertex stays sharp; 10 is for ever.
  std::vector<std::array<std::uint32_t, 2>> crease_edges;
  std::vector<float> edge_sharpness;   // For each of those.
  std::vector<float> vertex_sharpness; // For each vertex, or none.
};

} // namespace tandem::scene
