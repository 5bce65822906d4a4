// A square that wears one glTF material, and ways to look at it.
#pragma once

#include "import/gltf_builder.h"
#include "kernel/closure/closures.h"
#include "support/scenes.h"

#include <gmock/gmock.h>

namespace tandem::test {

using Octets = std::vector<std::uint8_t>;

// The square lies in the plane y = 0 and faces -Y; the texture's right is +X, and its top +Z.
// Places on it are glTF's texture coordinates. Textures are numbered as they are added.
class Swatch : public GltfBuilder {
public:
  // Rows run from the top down.
  [[nodiscard]] std::string image_file(const util::Raster &image) const;
  Swatch &embed(const std::string &file, const std::string &sampler = "{}");
  Swatch &texture(int width, int channels, const Octets &values, const std::string &sampler = "{}");
  Swatch &linked_texture(const std::string &uri);

  // `members` are those of the material.
  Swatch &wear(const std::string &members, const std::string &more_attributes = "");

  Closures closures(float u = 0.5f, float v = 0.4f);
  Vector3 glow(float u = 0.5f, float v = 0.4f) { return closures(u, v).emission; }
  float opacity(float u = 0.5f, float v = 0.4f) { return 1 - closures(u, v).transparency.x; }
  kernel::Features features();
};

// The members of a material that has this one extension.
std::string extended(const std::string &name, const std::string &members);
// Those of an unlit material, which shows its base colour, with this textureInfo.
std::string unlit_with(const std::string &info = "{'index':0}");

// What a ray towards the origin sees, under a white world.
Vector3 seen_from(Scene scene, Vector3 eye, uint samples = 1024);

inline constexpr Vector3 swatch_front = {0, -1, 0};
inline const std::string white_plastic = "'pbrMetallicRoughness':{'metallicFactor':0},";

} // namespace tandem::test
