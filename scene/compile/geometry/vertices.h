// A mesh's vertices in the flat arrays: those at mid-shutter, and then a copy for each step of its
// motion.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/mesh.h"

#include <span>

namespace tandem::scene {

// Beyond this, the products that a triangle test forms overflow.
inline constexpr float max_coordinate = 1e12f;

// Of one copy.
std::size_t flat_vertex_count(const Mesh &mesh);

// `vertices` has room for all copies. Returns bounds of the surface that they make, at any time.
kernel::Bounds write_vertices(const Mesh &mesh, const Matrix &transform,
                              std::span<kernel::KernelVertex> vertices);

} // namespace tandem::scene
