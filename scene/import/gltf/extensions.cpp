#include "scene/import/gltf/extensions.h"

#include "scene/import/gltf/materials/materials.h"

#include <fmt/format.h>

namespace tandem::scene::gltf {
namespace {

constexpr auto supported_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
});

// These change nothing in the picture.
constexpr auto informative_extensions = std::to_array<std::string_view>({
    "AGI_stk_metadata",
    "CESIUM_RTC", // It moves everything alike.
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_structural_metadata",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
});

// Unless it requires these, a file has its images in a format of the core as well.
constexpr auto extensions_with_fallback = std::to_array<std::string_view>({
    "EXT_texture_astc",
    "EXT_texture_avif",
    "KHR_texture_basisu",
    "MSFT_texture_dds",
});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_understood(std::string_view name) {
  return is_among(supported_extensions, name) || is_among(informative_extensions, name) ||
         is_material_extension(name);
}

} // namespace

void check_extensions(const Json &root, util::Log &log) {
  for (const Json &name : root["extensionsRequired"].elements()) {
    if (!is_understood(name.text())) {
      root.fail(fmt::format("the file requires the extension {}, which is not supported",
                            excerpt(name.text())));
    }
  }
  for (const Json &name : root["extensionsUsed"].elements()) {
    if (!is_understood(name.text()) && !is_among(extensions_with_fallback, name.text())) {
      log.warn_once(root.place(), fmt::format("the extension {} is not supported, and is ignored",
                                              excerpt(name.text())));
    }
  }
}

} // namespace tandem::scene::gltf
