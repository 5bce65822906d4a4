#include "scene/import/gltf/materials/materials.h"

#include "scene/import/gltf/materials/outlines.h"
#include "scene/import/gltf/materials/surface.h"

#include <fmt/format.h>

namespace tandem::scene::gltf {
namespace {

constexpr auto material_extensions = std::to_array<std::string_view>({
    "EXT_texture_webp",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_texture_transform",
});

bool is_unlit(const Json &material) {
  return bool(material.extension("KHR_materials_unlit"));
}

Surface write_unlit_surface(TextureWriter &writer, const Json &material) {
  const Json pbr = material["pbrMetallicRoughness"];
  const Texel base = writer.base_color(pbr["baseColorFactor"], pbr["baseColorTexture"]);
  return {writer.add("emission", {{"color", base.color}, {"strength", 1.0f}}), base.alpha};
}

Term coverage(GraphWriter &writer, const Json &material, const Term &alpha) {
  const std::string mode = material["alphaMode"].text("OPAQUE");
  if (mode == "BLEND") {
    return alpha;
  }
  if (mode == "MASK") {
    const float cutoff = material["alphaCutoff"].number(0.5f);
    return cutoff <= 0 ? 1.0f : writer.reaches(alpha, std::min(cutoff, 2.0f));
  }
  if (mode != "OPAQUE") {
    material["alphaMode"].fail(fmt::format("'{}' is not OPAQUE, MASK or BLEND", excerpt(mode)));
  }
  return 1.0f;
}

void write_material(TextureWriter &writer, const Json &material, Shader &shader) {
  const Surface surface = is_unlit(material) ? write_unlit_surface(writer, material)
                                             : write_lit_surface(writer, material);
  const Term covered = coverage(writer, material, surface.alpha);
  Term closure = surface.closure;
  if (shader.graph.nodes()[closure.node.value()].type->name == "principled_bsdf") {
    writer.set(*closure.node, "alpha", covered);
  } else if (!covered.is(1)) {
    closure = writer.mix_closures(writer.add("transparent_bsdf"), closure, covered);
  }
  writer.set(ShaderGraph::output, "surface", closure);
  if (surface.volume) {
    writer.set(ShaderGraph::output, "volume", *surface.volume);
  }
  shader.cull_back_faces = !material["doubleSided"].boolean(false) && !surface.is_solid;
  // Unlit surfaces are many and no brighter than white, so bounces find them well enough.
  shader.emission_sampling =
      is_unlit(material) ? EmissionSampling::None : EmissionSampling::Automatic;
}

bool is_dark_material(const Json &material) {
  constexpr float brightest = 0.1f;
  const Json pbr = material["pbrMetallicRoughness"];
  const auto [red, green, blue, alpha] = pbr["baseColorFactor"].numbers<4>({1, 1, 1, 1});
  return std::max({red, green, blue}) < brightest &&
         max_component(color_of(material["emissiveFactor"], 0)) < brightest;
}

// A file need not list all that it uses.
void report_what_is_ignored(const Json &material, util::Log &log) {
  for (const std::string &name : material["extensions"].keys()) {
    if (name.starts_with("KHR_materials_") && !is_material_extension(name)) {
      log.warn_once(
          material.place(),
          fmt::format("the extension {} is not supported, and is ignored", excerpt(name)));
    }
  }
  if (material["occlusionTexture"]) {
    log.info_once(material.place(), "occlusion textures are not used, since shadows are traced");
  }
}

} // namespace

std::string uv_set_name(int set) {
  return set == 0 ? uv_attribute : fmt::format("{}.{:03}", uv_attribute, set);
}

bool is_material_extension(std::string_view name) {
  return std::find(material_extensions.begin(), material_extensions.end(), name) !=
         material_extensions.end();
}

Materials::Materials(Document &document, Scene &scene, util::Log &log)
    : document_(document), scene_(scene), log_(log), images_(document, scene, log) {}

Shader Materials::make_shader(std::optional<std::size_t> index, PrimitiveFacts facts) {
  Shader shader = {"vertex colours", ShaderGraph(document_.place())};
  TextureWriter writer(shader.graph, document_, images_, facts, log_);
  if (!index) {
    const Json absent(nullptr, document_.place(), "");
    const Term color = writer.base_color(absent, absent).color;
    writer.set(ShaderGraph::output, "surface",
               writer.add("principled_bsdf", {{"base_color", color}}));
    return shader;
  }
  const Json material = document_.root()["materials"].at(*index);
  shader.name = material["name"].text(material.path());
  document_.spend(shader.name.size(), 1, material);
  write_material(writer, material, shader);
  report_what_is_ignored(material, log_);
  for (const Node &node : shader.graph.nodes()) {
    document_.spend(node.values.size(), sizeof(SocketValue) + sizeof(node.links[0]), material);
  }
  return shader;
}

Index Materials::shader(std::optional<std::size_t> material, PrimitiveFacts facts) {
  if (!material && !facts.has_vertex_colors && !facts.has_instance_colors) {
    return default_shader;
  }
  const auto [entry, is_new] =
      shaders_.try_emplace({material, facts}, static_cast<Index>(scene_.shaders.size()));
  if (is_new) {
    scene_.shaders.push_back(make_shader(material, facts));
    if (material && scene_.shaders.back().cull_back_faces &&
        is_dark_material(document_.root()["materials"].at(*material))) {
      possible_outlines_.insert(entry->second);
    }
  }
  return entry->second;
}

void Materials::find_outlines() {
  if (hide_outlines_from_light(scene_, possible_outlines_)) {
    log_.info_once(document_.place(),
                   "a dark shell that is inside out is taken for an outline, and casts no shadow");
  }
}

std::optional<int> Materials::normal_map_uv_set(std::optional<std::size_t> material) {
  return material ? tangent_uv_set(document_.root()["materials"].at(*material)) : std::nullopt;
}

} // namespace tandem::scene::gltf
