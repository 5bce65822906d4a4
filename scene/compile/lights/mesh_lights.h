// The emissive triangles that are sampled as lights.
#pragma once

#include "scene/compile/lights/light_cluster.h"
#include "scene/compile/shaders/shaders.h"
#include "scene/model/scene.h"

#include <map>
#include <vector>

namespace tandem::scene {

// Fills mesh_lights: merged triangles, then those of each instance, in order. If it
// `follows_cycles`, it leaves out what nominally emits little, unless the shader asks for
// samples.
void find_mesh_lights(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                      bool follows_cycles, kernel::FlatScene &flat);

// Sets OBJECT_TWIN_EMITTER on the objects whose mesh lights are all where another's are.
void mark_twin_emitters(kernel::FlatScene &flat);

kernel::uint mesh_light_shader(const kernel::FlatScene &flat, std::size_t index);

// Zero for a triangle that is too small or too large to sample.
std::vector<double> mesh_light_areas(const kernel::FlatScene &flat);

// The mean emission of each shader on mesh lights, from running it at points spread over them.
std::map<kernel::uint, double> estimate_emission(const kernel::FlatScene &flat);

// The index is left to the caller. Unless `by_mean`, it also looks at the triangle's own emission.
Emitter triangle_emitter(const Scene &scene, const kernel::SceneView &view,
                         kernel::KernelMeshLight light, double mean_emission, bool by_mean);

} // namespace tandem::scene
