// The checks of meshes and attributes that validate.h is built on. Each throws an InputError.
#pragma once

#include "scene/model/scene.h"

#include <span>

namespace tandem::scene {

inline bool are_finite(const std::vector<Vector3> &vectors) {
  return std::ranges::all_of(vectors, kernel::all_finite);
}

inline bool are_finite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, kernel::is_finite);
}

inline bool are_finite(std::initializer_list<float> numbers) {
  return are_finite(std::span(numbers.begin(), numbers.size()));
}

// Those of a light, an object or instances, which is the `owner` in messages.
void validate_attributes(std::span<const Attribute> attributes, Domain domain, std::size_t elements,
                         const char *owner, const util::Place &place);

void validate_mesh(const Scene &scene, const Mesh &mesh);
void validate_volume(const Mesh &mesh, const Volume &volume);
void validate_grid(const VoxelGrid &grid, const util::Place &place);

} // namespace tandem::scene
