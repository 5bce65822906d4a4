// Gathers the attributes of a mesh's primitives into lists for the whole mesh.
#pragma once

#include "scene/import/gltf/primitive.h"

namespace tandem::scene::gltf {

// The primitives must know their vertices. With a target, these are its offsets; a list that no
// primitive has is then left out.
Shape read_shape(Reading &reading, const std::vector<Primitive> &primitives,
                 std::optional<std::size_t> morph_target = std::nullopt);

// Whether the primitive needs tangents that are not in the file, while others have theirs. They
// are then computed here, and it must have a vertex for each corner.
std::vector<bool> find_missing_tangents(const std::vector<Primitive> &primitives);
void compute_missing_tangents(const Primitive &primitive, Mesh &mesh);

} // namespace tandem::scene::gltf
