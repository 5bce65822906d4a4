// Gaussian splats in the flat arrays.
#pragma once

#include "kernel/layout/geometry.h"
#include "scene/model/mesh.h"

#include <span>

namespace tandem::scene {

// How many vertices they take the room of. Zero for a mesh without any.
std::size_t count_splat_rows(const Mesh &mesh);
void write_splats(const Mesh &mesh, std::span<kernel::KernelVertex> rows);

// Appends to `values`. The binding is for a mesh whose vertices start at `first_vertex`.
kernel::KernelAttributeBinding store_harmonics(const Splats &splats, kernel::uint first_vertex,
                                               bool as_factor, std::vector<float> &values);

} // namespace tandem::scene
