// The emissive triangles that are sampled as lights, and estimates of their power.
#pragma once

#include "scene/compile/lights/geometry_usage.h"
#include "scene/compile/lights/light_cluster.h"

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace tandem::scene {

// An instance's triangles are picked with less noise if each is a light of its own, in world space.
// Meshes are so flattened until their second and later instances would add more lights than this.
inline constexpr kernel::uint max_flattened_lights = 1 << 14;

// A number for each emissive shader.
using ShaderValues = std::map<kernel::uint, double>;

struct EmissiveMesh {
  kernel::uint first_triangle = 0;
  kernel::uint triangle_count = 0;
  std::vector<kernel::uint> triangles; // Those that emit.
  std::vector<kernel::uint> instances; // In `objects`.

  bool operator==(const EmissiveMesh &) const = default;
};

struct MeshLights {
  // Merged triangles, and then those of each flattened instance, in order.
  std::vector<kernel::KernelMeshLight> singles;
  std::vector<EmissiveMesh> shared; // See instanced_lights.h.

  bool operator==(const MeshLights &other) const;
};

// If it `follows_cycles`, it leaves out what nominally emits little, unless the shader asks for
// samples. Where no mesh has an emissive shader, it looks at no object or triangle.
MeshLights find_mesh_lights(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                            const GeometryUsage &usage, bool follows_cycles,
                            const kernel::FlatScene &flat);

// In a compiled scene, counting every instance's.
std::uint64_t count_emissive_triangles(const kernel::FlatScene &flat);

kernel::uint triangle_shader(const kernel::FlatScene &flat, kernel::uint triangle);

// Zero for a triangle that is too small or too large to sample. Here and in triangle_emitter(), a
// triangle of an instanced mesh that names no object is taken in object space.
double triangle_area(const kernel::SceneView &view, kernel::KernelMeshLight light);

// At the `sample`th of a sequence of points, which show each side in turn.
double brightness_on(const kernel::SceneView &view, kernel::KernelMeshLight light,
                     kernel::uint sample);

// The mean emission of each shader on mesh lights, from running it at points spread over them.
ShaderValues estimate_emission(const MeshLights &mesh_lights, const kernel::FlatScene &flat);

// Improves on its shader's mean by looking at the triangle itself, on some of the `objects`.
double triangle_emission(const kernel::SceneView &view, kernel::uint triangle,
                         std::span<const kernel::uint> objects, double mean_emission);

// The index is left to the caller.
Emitter triangle_emitter(const EvaluatedScene &scene, const kernel::SceneView &view,
                         kernel::KernelMeshLight light, double emission);

} // namespace tandem::scene
