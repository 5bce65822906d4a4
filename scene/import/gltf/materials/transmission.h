// The light that goes through a glTF material: a thin wall, or a solid.
#pragma once

#include "scene/import/gltf/materials/textures.h"

namespace tandem::scene::gltf {

// What that depends on in the rest of the material.
struct BaseLayer {
  Term color = 1.0f;
  Term metallic = 0.0f;
  Term roughness = 1.0f;
  Term specular = 1.0f;
  Term specular_tint = 1.0f;
  Term coat = 0.0f;
  float ior = 1.5f;
  std::optional<Term> normal;
  Term film = 0.0f; // The share that has one.
  Term film_nanometres = 0.0f;
  float thickest_film = 1;
  float film_ior = 1;
};

struct Transmission {
  // For the Principled BSDF: its base colour where it is not metal, and its weight of transmission.
  Term reflected_color;
  Term refracted = 0.0f;
  std::vector<Term> closures; // To be added to it.
  std::optional<Term> volume;
  bool is_solid = false;
};

Transmission write_transmission(TextureWriter &writer, const Json &material, const BaseLayer &base);

} // namespace tandem::scene::gltf
