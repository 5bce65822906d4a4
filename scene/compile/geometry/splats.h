// Gaussian splats in the flat arrays.
#pragma once

#include "kernel/layout/geometry.h"
#include "scene/model/mesh.h"

#include <span>

namespace tandem::scene {

// `rows` has room for SPLAT_ROWS of each.
void write_splats(const Splats &splats, std::span<kernel::KernelVertex> rows);

// Appends to `values`. The binding is for a mesh whose vertices start at `first_vertex`.
kernel::KernelAttributeBinding store_harmonics(const Splats &splats, kernel::uint first_vertex,
                                               bool as_factor, std::vector<float> &values);

} // namespace tandem::scene
