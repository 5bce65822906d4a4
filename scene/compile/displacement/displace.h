// True displacement: runs the shaders' displacement programs at a mesh's vertices, and moves those.
#pragma once

#include "scene/compile/shaders/shaders.h"

#include <span>

namespace tandem::scene {

// As in Cycles, all objects with the mesh get the shape that it has on the first.
struct DisplacedObject {
  const Object &object;
  Matrix to_world;
  const Camera &camera;
};

// Vertices with one leader move together, so that no crack opens. With no `leaders`, those at one
// place do. Of `flat` it reads only the shaders and their textures.
void displace(Mesh &mesh, std::vector<Index> leaders, const DisplacedObject &placed,
              const std::vector<ShaderFacts> &shaders, const kernel::FlatScene &flat);

} // namespace tandem::scene
