// What a user describes. Linear Rec. 709, Z up, metres.
#pragma once

#include "scene/model/camera.h"
#include "scene/model/light.h"
#include "scene/model/mesh.h"
#include "scene/model/settings.h"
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
  DisplacementMethod displacement = DisplacementMethod::Bump;
  int pass_index = 0;
  bool optimise = true; // Turned off only to check the compiler.
};

// Every scene starts with these two: a plain Principled BSDF, and a black world.
inline constexpr Index default_shader = 0;
inline constexpr Index world_shader = 1;
std::vector<Shader> built_in_shaders();

struct Scene {
  std::vector<Shader> shaders = built_in_shaders();
  std::vector<Mesh> meshes;
  std::vector<Object> objects;
  std::vector<Light> lights;
  // An image node whose filename is a key here reads no file.
  std::map<std::string, util::Raster> images;
  World world;
  Camera camera;
  Film film;
  Integrator integrator;
};

// Throws an InputError for anything that would make the compiler or a kernel read out of bounds or
// compute with a NaN.
void validate(const Scene &scene);

} // namespace tandem::scene
