// What the light compiler needs to know of all objects and meshes together. It is gathered when
// they change, so that an edit to a shader or a lamp never has to look at each of them.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/compile/shaders/shaders.h"
#include "scene/evaluate/evaluated_scene.h"

#include <vector>

namespace tandem::scene {

struct GeometryUsage {
  std::vector<Index> shaders;        // Those on any mesh, in order.
  bool hides_from_some_rays = false; // Some object does, among bounce and shadow rays.
};

// The geometry must be compiled.
GeometryUsage gather_geometry_usage(const EvaluatedScene &scene, const kernel::FlatScene &flat);

} // namespace tandem::scene
