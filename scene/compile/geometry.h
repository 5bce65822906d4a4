// Lays out meshes. Those used once are moved to world space and merged; the others are instanced.
#pragma once

#include "scene/compile/shaders.h"

namespace tandem::scene {

// Fills vertices, triangles, parts, trees, the attributes, and one of `objects` for each object.
void compile_geometry(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                      kernel::FlatScene &flat);

// Not an instance. A transform that cannot be inverted gets a zero inverse.
kernel::KernelObject make_object(const Matrix &transform);

} // namespace tandem::scene
