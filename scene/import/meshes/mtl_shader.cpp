#include "scene/import/meshes/mtl_shader.h"

#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/mtl_surface.h"
#include "scene/import/meshes/words.h"
#include "util/image/decode.h"
#include "util/os/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tandem::scene {

MtlShaderMaker::MtlShaderMaker(std::filesystem::path model_folder, float model_size,
                               const std::map<std::string, std::string> &embedded, util::Log &log)
    : model_folder_(std::move(model_folder)), model_size_(model_size), embedded_(embedded),
      log_(log) {}

Shader MtlShaderMaker::make(const MtlMaterial &material, Paint paint) {
  material_ = &material;
  graph_ = ShaderGraph(material.place);
  surface_ = graph_.add("principled_bsdf", material.place);
  graph_.connect(surface_, "BSDF", ShaderGraph::output, "surface");
  connect_colors(paint);
  connect_numbers();
  connect_opacity();
  connect_normal();
  return {material.name, std::move(graph_)};
}

std::optional<MtlShaderMaker::Map> MtlShaderMaker::find(const char *keyword) {
  const auto entry = material_->textures.find(keyword);
  if (entry == material_->textures.end()) {
    return std::nullopt;
  }
  const MtlTexture &texture = entry->second;
  if (embedded_.contains(texture.name)) {
    return Map{&texture, texture.name};
  }
  const std::filesystem::path beside = std::filesystem::path(texture.place.file).parent_path();
  for (const std::filesystem::path &folder : {beside, model_folder_}) {
    for (const std::string &name : {texture.name, std::string(bare_name(texture.name))}) {
      if (const auto path = finder_.find(folder, name)) {
        return Map{&texture, *path};
      }
    }
  }
  log_.warn_once(texture.place, fmt::format("the texture {} is missing", shown(texture.name)));
  return std::nullopt;
}

std::optional<ImageSurvey> MtlShaderMaker::survey(const Map &map) {
  const auto held = embedded_.find(map.path.string());
  const bool is_embedded = held != embedded_.end();
  const auto [entry, is_new] =
      surveys_.try_emplace(is_embedded ? map.path : util::resolved_path(map.path));
  if (is_new) {
    try {
      entry->second = survey_image(is_embedded ? util::decode_image(held->second, held->first)
                                               : util::read_image(map.path));
    } catch (const util::AbsurdImage &) {
      throw;
    } catch (const util::InputError &error) {
      log_.warn_once(map.texture->place, std::string(error.what()) + "; the texture is left out");
    }
  }
  return entry->second;
}

NodeId MtlShaderMaker::add_image(const Map &map, Texels texels) {
  const MtlTexture &texture = *map.texture;
  const NodeId image = graph_.add("image_texture", texture.place);
  graph_.set(image, "filename", map.path.string());
  if (texels == Texels::Data) {
    graph_.set(image, "colorspace", std::string("data"));
  } else {
    // Only map_d cuts holes; an alpha here must not darken the colour.
    graph_.set(image, "alpha_type", std::string("ignore"));
  }
  graph_.set(image, "extension", std::string(texture.clamp ? "clamp" : "periodic"));
  graph_.set(image, "tex_mapping.type", std::string("point"));
  graph_.set(image, "tex_mapping.translation", texture.offset);
  graph_.set(image, "tex_mapping.scale", texture.scale);
  graph_.set(image, "tex_mapping.rotation", Vector3{0, 0, texture.rotation});
  return image;
}

void MtlShaderMaker::connect_number(const Map &map, char channel, const char *input) {
  const NodeId image = add_image(map, Texels::Data);
  std::pair<NodeId, const char *> number = {image, channel == 'm' ? "alpha" : "color"};
  if (channel == 'r' || channel == 'g' || channel == 'b') {
    const auto weight = [&](char name) { return channel == name ? 1.0f : 0.0f; };
    number = {graph_.add("vector_math"), "value"};
    graph_.set(number.first, "math_type", std::string("dot_product"));
    graph_.set(number.first, "vector2", Vector3{weight('r'), weight('g'), weight('b')});
    graph_.connect(image, "color", number.first, "vector1");
  }
  if (map.texture->is_inverted) {
    const NodeId rest = graph_.add("math");
    graph_.set(rest, "math_type", std::string("subtract"));
    graph_.set(rest, "value1", 1.0f);
    graph_.connect(number.first, number.second, rest, "value2");
    number = {rest, "value"};
  }
  graph_.connect(number.first, number.second, surface_, input);
}

void MtlShaderMaker::connect_colors(Paint paint) {
  const Vector3 base_color = set_mtl_surface(*material_, graph_, surface_);
  if (const auto map = find("map_kd")) {
    graph_.connect(add_image(*map, Texels::Colors), "color", surface_, "base_color");
  } else if (paint == Paint::MeshColors) {
    const NodeId colors = graph_.add("attribute");
    graph_.set(colors, "attribute", std::string(painted_attribute));
    const NodeId tint = graph_.add("vector_math");
    graph_.set(tint, "math_type", std::string("multiply"));
    graph_.set(tint, "vector2", base_color);
    graph_.connect(colors, "color", tint, "vector1");
    graph_.connect(tint, "vector", surface_, "base_color");
  }
  if (const auto map = find("map_ke")) {
    graph_.connect(add_image(*map, Texels::Colors), "color", surface_, "emission_color");
    graph_.set(surface_, "emission_strength", 1.0f);
  }
}

void MtlShaderMaker::connect_numbers() {
  // Blender writes roughness as map_Ns and metalness as map_refl. The later of two counts.
  for (const auto &[keyword, input] : {std::pair{"map_ks", "specular_ior_level"},
                                       {"map_ns", "roughness"},
                                       {"map_pr", "roughness"},
                                       {"refl", "metallic"},
                                       {"map_pm", "metallic"},
                                       {"map_ps", "sheen_weight"},
                                       {"map_pc", "coat_weight"},
                                       {"map_pcr", "coat_roughness"}}) {
    if (const auto map = find(keyword)) {
      connect_number(*map, map->texture->channel, input);
    }
  }
}

void MtlShaderMaker::connect_opacity() {
  const std::optional<Map> mask = find("map_d");
  const std::optional<ImageSurvey> found = mask ? survey(*mask) : std::nullopt;
  if (!mask || !found) {
    return;
  }
  // A colour texture that is named here too is never a grey mask.
  const std::optional<Map> colors = find("map_kd");
  const char chosen = mask->texture->channel;
  if (chosen != 0 || found->has_transparency || !colors || colors->path != mask->path) {
    connect_number(*mask, chosen != 0 ? chosen : found->has_transparency ? 'm' : 'l', "alpha");
  }
}

void MtlShaderMaker::connect_normal() {
  const std::optional<Map> normals = find("norm");
  const std::optional<Map> map = normals ? normals : find("bump");
  const std::optional<ImageSurvey> found = map && !normals ? survey(*map) : std::nullopt;
  if (!normals && !found) {
    return;
  }
  const bool is_height = found && !found->is_normal_map;
  const NodeId image = add_image(*map, Texels::Data);
  const NodeId bend = graph_.add(is_height ? "bump" : "normal_map");
  const float multiplier = map->texture->bump_multiplier;
  if (is_height) {
    // MTL gives heights no unit. This is about a texel of a texture that covers the model once.
    constexpr float height_by_size = 0.001f;
    const float distance = multiplier * height_by_size * model_size_;
    graph_.set(bend, "distance", kernel::is_finite(distance) ? distance : 0.0f);
  } else {
    graph_.set(bend, "strength", std::max(multiplier, 0.0f));
  }
  graph_.connect(image, "color", bend, is_height ? "height" : "color");
  graph_.connect(bend, "normal", surface_, "normal");
}

} // namespace tandem::scene
