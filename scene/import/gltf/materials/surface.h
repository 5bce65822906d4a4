// The closures of a glTF material.
#pragma once

#include "scene/import/gltf/materials/textures.h"

namespace tandem::scene::gltf {

struct Surface {
  Term closure;
  Term alpha; // Not yet applied.
  std::optional<Term> volume;
  bool is_solid = false; // Light goes inside, and meets the back of its faces.
};

// For any material but an unlit one.
Surface write_lit_surface(TextureWriter &writer, const Json &material);

// The UV set whose tangents matter most to the material, if any do.
std::optional<int> tangent_uv_set(const Json &material);

} // namespace tandem::scene::gltf
