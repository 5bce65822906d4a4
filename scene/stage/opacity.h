// How a shader lets light through, as far as its nodes tell without running them.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene {

enum class Opacity {
  Opaque,
  Partial,    // Cut out, or faintly transparent.
  Clear,      // A thin wall that most light passes.
  Refractive, // The boundary of a solid or a volume, whose two sides differ.
};

// For each of the scene's shaders.
std::vector<Opacity> opacities_of(const Scene &scene);

// Makes the surface transparent where that output of one of the graph's nodes is one.
void make_transparent_where(ShaderGraph &graph, NodeId node, std::string_view output);

} // namespace tandem::scene
