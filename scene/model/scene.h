// What a user describes. Colours in the film's working space, Z up, metres.
#pragma once

#include "scene/model/bake.h"
#include "scene/model/camera.h"
#include "scene/model/group.h"
#include "scene/model/instances.h"
#include "scene/model/light.h"
#include "scene/model/mesh.h"
#include "scene/model/output.h"
#include "scene/model/rig.h"
#include "scene/model/settings.h"
#include "scene/model/setup.h"
#include "scene/shader/graph.h"
#include "util/image/image.h"

#include <map>

namespace tandem::scene {

enum class EmissionSampling { None, Automatic, Front, Back, FrontAndBack };
enum class DisplacementMethod { Bump, True, Both };

struct Shader {
  std::string name;
  ShaderGraph graph;
  EmissionSampling emission_sampling = EmissionSampling::Automatic;
  bool transparent_shadows = true;
  bool bump_correction = true;
  bool cull_back_faces = false; // Camera rays pass through them; all other rays are as ever.
  DisplacementMethod displacement = DisplacementMethod::Bump;
  int pass_index = 0;
  bool cubic_grids = false; // It reads voxels by a cubic B-spline, not trilinearly.
  bool optimise = true;     // Turned off only to check the compiler.
  std::uint32_t group = 0;  // The id of the one that it came with. It may outlive that.
};

// Whether it moves the vertices of its meshes.
inline bool displaces(const Shader &shader) {
  const Node &output = shader.graph.nodes()[ShaderGraph::output];
  return shader.displacement != DisplacementMethod::Bump &&
         output.links[find_socket(output.type->inputs, "displacement").value_or(0)];
}

// Every scene starts with these two: a plain Principled BSDF, and a black world.
inline constexpr Index default_shader = 0;
inline constexpr Index world_shader = 1;
std::vector<Shader> built_in_shaders();

// A camera that the user may choose. Its `width` and `height` mean nothing.
struct NamedCamera {
  std::string name;
  // Its field of view, or an orthographic one's -1 to 1, spans the image's height.
  Camera camera;
  float aspect = 0; // Width over height, or zero for any.
};

struct Scene {
  std::vector<Shader> shaders = built_in_shaders();
  std::vector<Mesh> meshes;
  std::vector<Instances> instances;
  std::vector<Object> objects;
  std::vector<Light> lights;
  // An image node whose filename is a key here reads no file.
  std::map<std::string, util::Raster> images;
  // The bytes of images and other files. A node whose filename is a key here reads no file either.
  std::map<std::string, std::string> files;
  World world;
  Camera camera;
  std::vector<NamedCamera> cameras;
  Film film;
  Integrator integrator;
  Rig rig;
  Setup setup;
  OutputSettings output;
  Bake bake;
  std::vector<Group> groups;
  std::vector<Rig> group_rigs;
};

// Throws an InputError for anything that would make the compiler or a kernel read out of bounds or
// compute with a NaN.
void validate(const Scene &scene);

} // namespace tandem::scene
