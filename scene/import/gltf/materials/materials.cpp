#include "scene/import/gltf/materials/materials.h"

#include <fmt/core.h>

namespace tandem::scene::gltf {

std::string uv_set_name(int set) {
  return set == 0 ? uv_attribute : fmt::format("{}.{:03}", uv_attribute, set);
}

bool is_material_extension(std::string_view) {
  return false;
}

Materials::Materials(Document &document, Scene &scene, util::Log &log)
    : document_(document), scene_(scene), log_(log) {}

Index Materials::shader(std::optional<std::size_t> material, PrimitiveFacts) {
  if (material) {
    log_.warn_once(document_.place(), "materials are not supported");
  }
  return std::min<Index>(default_shader, scene_.shaders.size());
}

std::optional<int> Materials::normal_map_uv_set(std::optional<std::size_t> material) {
  const Json texture = document_.root()["materials"].at(material.value_or(0))["normalTexture"];
  return material && texture ? std::optional<int>(texture["texCoord"].whole(0)) : std::nullopt;
}

} // namespace tandem::scene::gltf
