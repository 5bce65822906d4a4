#include "scene/import/fbx/materials.h"

#include "scene/import/base64.h"
#include "scene/import/meshes/words.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tandem::scene::fbx {
namespace {

struct Slot {
  const char *statement;
  std::vector<std::string_view> properties; // Of two that a material has, the later counts.
};

// Those with a maker's name are of Maya's Stingray and Standard Surface, and of 3ds Max's Physical,
// PBR, OpenPBR and glTF materials. The colour comes last, since it chooses the UVs.
const std::vector<Slot> &texture_slots() {
  static const std::vector<Slot> slots = {
      {"map_d",
       {"TransparentColor", "TransparencyFactor", "Maya|opacity", "3dsMax|Parameters|cutout_map",
        "3dsMax|main|opacity_map", "3dsMax|main|AlphaMap"}},
      {"map_ks",
       {"SpecularColor", "SpecularFactor", "Maya|SpecularTexture", "3dsMax|main|specular_map"}},
      {"map_pm",
       {"ReflectionFactor", "Maya|metalness", "Maya|TEX_metallic_map",
        "3dsMax|Parameters|metalness_map", "3dsMax|main|metalness_map", "3dsMax|main|metalnessMap",
        "3dsMax|Parameters|base_metalness_map"}},
      {"map_pr",
       {"Maya|specularRoughness", "Maya|TEX_roughness_map", "3dsMax|Parameters|roughness_map",
        "3dsMax|main|roughness_map", "3dsMax|main|Roughness_Map", "3dsMax|main|roughnessMap",
        "3dsMax|main|glossiness_map", "3dsMax|Parameters|specular_roughness_map"}},
      {"bump",
       {"Bump", "Maya|normalCamera", "Maya|TEX_normal_map", "3dsMax|Parameters|bump_map",
        "3dsMax|main|norm_map", "3dsMax|main|normalMap", "NormalMap", "Maya|NormalTexture"}},
      {"map_ke",
       {"EmissiveFactor", "EmissiveColor", "Maya|emissionColor", "Maya|TEX_emissive_map",
        "3dsMax|Parameters|emit_color_map", "3dsMax|main|emit_color_map", "3dsMax|main|emissionMap",
        "3dsMax|Parameters|emission_color_map"}},
      {"map_kd",
       {"DiffuseColor", "Maya|DiffuseTexture", "Maya|baseColor", "Maya|TEX_color_map",
        "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map",
        "3dsMax|main|baseColorMap"}}};
  return slots;
}

const std::vector<Slot> &physical_slots() {
  static const std::vector<Slot> slots = {
      {"kd",
       {"Maya|base_color", "Maya|baseColor", "3dsMax|Parameters|base_color",
        "3dsMax|main|basecolor", "3dsMax|main|baseColor"}},
      {"pm",
       {"Maya|metallic", "Maya|metalness", "3dsMax|Parameters|metalness", "3dsMax|main|metalness",
        "3dsMax|Parameters|base_metalness"}},
      {"pr",
       {"Maya|roughness", "Maya|specularRoughness", "3dsMax|Parameters|roughness",
        "3dsMax|main|roughness", "3dsMax|main|glossiness", "3dsMax|Parameters|specular_roughness"}},
      {"tf", {"Maya|transmission", "3dsMax|Parameters|transparency"}}};
  return slots;
}

// Whether its roughness, and any map of that, is the opposite.
bool has_glossiness(const Element &material) {
  return material.number("3dsMax|Parameters|roughness_inv", 0) != 0 ||
         material.number("3dsMax|main|useGlossiness",
                         material.vector("3dsMax|main|glossiness") ? 1 : 2) == 1;
}

std::map<std::string, Vector3> read_values(const Element &material, Exporter exporter) {
  std::map<std::string, Vector3> values;
  const auto set = [&](const char *statement, double value) {
    values[statement] = kernel::splat3(static_cast<float>(value));
  };
  const auto factored = [&](const std::string &name, const char *factor, double usual) {
    const double strength = material.number(factor, 1);
    const Point color = material.vector(name).value_or(Point{usual, usual, usual});
    return rounded({color[0] * strength, color[1] * strength, color[2] * strength});
  };
  values["kd"] = factored("DiffuseColor", "DiffuseFactor", 0.8);
  values["ke"] = factored("EmissiveColor", "EmissiveFactor", 0);
  // Exporters disagree on which end of the scale is opaque, and none means invisible.
  const Vector3 clear = factored("TransparentColor", "TransparencyFactor", 0);
  const double opacity = material.number("Opacity", 1 - (clear.x + clear.y + clear.z) / 3);
  set("d", opacity > 0 ? opacity : 1);
  const double exponent = std::max(material.number("ShininessExponent", 20), 0.0);
  if (exporter == Exporter::Blender) {
    set("pr", 1 - std::sqrt(exponent) / 10);
    set("ks", 2 * material.number("SpecularFactor", 1));
    set("pm", material.number("ReflectionFactor", 0));
    return values;
  }
  const bool is_matt = util::lower_case((*material.record)["ShadingModel"].text()) == "lambert";
  set("pr", roughness_of_exponent(static_cast<float>(exponent)));
  set("ks", is_matt ? 0 : max_component(factored("SpecularColor", "SpecularFactor", 0)));
  for (const auto &[statement, properties] : physical_slots()) {
    for (const std::string_view property : properties) {
      if (const std::optional<Point> value = material.vector(property)) {
        values[statement] = rounded(*value);
      }
    }
  }
  if (has_glossiness(material)) {
    set("pr", 1 - values["pr"].x);
  }
  if (values.contains("pm")) {
    set("ks", 0.5);
  }
  return values;
}

std::string_view file_name_of(const Element &texture) {
  const Record &record = *texture.record;
  for (const char *field : {"RelativeFilename", "FileName", "Filename"}) {
    if (!record[field].text().empty()) {
      return record[field].text();
    }
  }
  return {};
}

bool is_texture(const Element::Input &input) {
  return input.element->kind == "Texture" || input.element->kind == "LayeredTexture";
}

// Layers and networks of textures are followed to their first image. Null if there is none.
const Element *image_behind(const Element *texture, Document &document) {
  constexpr int deepest = 16;
  for (int depth = 0; depth < deepest && file_name_of(*texture).empty(); depth++) {
    const std::vector<Element::Input> &inputs = texture->inputs;
    document.spend(inputs.size(), sizeof(Element::Input));
    const auto first = std::ranges::find_if(inputs, is_texture);
    if (first == inputs.end()) {
      break;
    }
    if (texture->kind != "LayeredTexture" || std::ranges::count_if(inputs, is_texture) > 1) {
      document.warn("of layered or combined textures, only the first is used");
    }
    texture = first->element;
  }
  if (file_name_of(*texture).empty()) {
    document.warn("textures that are not images are not supported, and are ignored");
    return nullptr;
  }
  return texture;
}

MtlTexture mapping_of(const Element &texture) {
  const auto old_form = [&](const char *field, double usual) {
    const Record &record = (*texture.record)[field];
    const Point pair = {record.value(0).number().value_or(usual),
                        record.value(1).number().value_or(usual), usual};
    return all_finite(rounded(pair)) ? pair : Point{usual, usual, usual};
  };
  const auto stated = [&](const char *property, Point otherwise) {
    return rounded(texture.properties.contains(property)
                       ? texture.vector(property).value_or(otherwise)
                       : otherwise);
  };
  return {.offset = stated("Translation", old_form("ModelUVTranslation", 0)),
          .scale = stated("Scaling", old_form("ModelUVScaling", 1)),
          .rotation = stated("Rotation", {}).z * (PI / 180),
          .clamp = texture.number("WrapModeU", 0) != 0 && texture.number("WrapModeV", 0) != 0};
}

// Text has it in pieces of base64, which may be cut anywhere, or be padded each by itself.
std::optional<std::string> content_of(const Element &video, bool is_text) {
  const std::vector<Value> &pieces = (*video.record)["Content"].values;
  std::string bytes;
  std::string waiting;
  for (const Value &piece : pieces) {
    waiting += piece.bytes;
    if (is_text && (waiting.ends_with('=') || &piece == &pieces.back())) {
      const std::optional<std::string> decoded = from_base64(std::exchange(waiting, {}));
      if (!decoded) {
        return std::nullopt;
      }
      bytes += *decoded;
    }
  }
  return std::move(is_text ? bytes : waiting);
}

} // namespace

Materials::Materials(Document &document, std::map<std::string, std::string> &files)
    : document_(document), files_(files) {
  // Of several that name one file, only one has its bytes.
  for (const Element *video : document.all("Video")) {
    if (!(*video->record)["Content"].text().empty()) {
      embedded_.emplace(file_name_of(*video), video);
    }
  }
}

const Material &Materials::at(const Element &material) {
  const auto [entry, is_new] = materials_.try_emplace(&material);
  if (is_new) {
    entry->second.mtl = {material.name, document_.place(),
                         read_values(material, document_.exporter())};
    std::erase_if(entry->second.mtl.values,
                  [](const auto &value) { return !all_finite(value.second); });
    read_textures(material, entry->second);
  }
  return entry->second;
}

void Materials::read_textures(const Element &element, Material &material) {
  std::map<std::string_view, const Element *> connected;
  for (const Element::Input &input : element.inputs) {
    if (is_texture(input)) {
      connected.emplace(input.property, input.element);
    }
  }
  std::optional<std::string_view> uv_set;
  const auto take = [&](const char *statement, std::string_view property) {
    const auto found = connected.extract(property);
    const Element *image = found ? image_behind(found.mapped(), document_) : nullptr;
    if (image == nullptr) {
      return;
    }
    MtlTexture &texture = material.mtl.textures[statement] = mapping_of(*image);
    texture.is_inverted = statement == std::string_view("map_pr") && has_glossiness(element);
    texture.place = document_.place();
    texture.name = locate(*image);
    texture.bump_multiplier = static_cast<float>(element.number("BumpFactor", 1));
    material.uv_set = image->text("UVSet") == "default" ? "" : image->text("UVSet");
    if (!material.uv_set.empty() &&
        std::exchange(uv_set, material.uv_set).value_or(material.uv_set) != material.uv_set) {
      document_.warn("a material's textures all take the UVs of its colour texture");
    }
  };
  if (document_.exporter() == Exporter::Blender) {
    take("map_pr", "ShininessExponent");
  }
  for (const auto &[statement, properties] : texture_slots()) {
    for (const std::string_view property : properties) {
      take(statement, property);
    }
  }
  for (const auto &[property, texture] : connected) {
    // Light bounces by itself, and Stingray's last three are the viewport's sky.
    const auto is_about = [&name = property](const char *part) {
      return name.find(part) != name.npos;
    };
    if (std::ranges::none_of(std::array{"Ambient", "ambient", "ao_map", "TEX_global", "TEX_brdf"},
                             is_about)) {
      document_.warn(
          fmt::format("textures of {} are not supported, and are ignored", shown(property)));
    }
  }
  // As in Blender, a colour texture's alpha cuts holes.
  if (const auto colors = material.mtl.textures.find("map_kd");
      colors != material.mtl.textures.end()) {
    material.mtl.textures.try_emplace("map_d", colors->second);
  }
}

std::string Materials::locate(const Element &texture) {
  std::string name(file_name_of(texture));
  document_.spend(name.size() + texture.inputs.size(), 1);
  const Element *video = nullptr;
  for (const Element *clip : texture.parts("Video")) {
    const auto shared = embedded_.find(file_name_of(*clip));
    video = !(*clip->record)["Content"].text().empty() ? clip
            : shared != embedded_.end()                ? shared->second
                                                       : video;
  }
  if (video == nullptr) {
    return name;
  }
  const auto [key, is_new] = keys_.try_emplace(video);
  if (is_new) {
    key->second = fmt::format("embedded-{}{}", keys_.size() - 1,
                              std::filesystem::path(name).extension().string());
    const std::optional<std::string> bytes = content_of(*video, document_.is_text());
    if (!bytes) {
      document_.fail(fmt::format("the embedded texture {} is not valid base64", shown(name)));
    }
    files_[key->second] = *bytes;
  }
  return key->second;
}

} // namespace tandem::scene::fbx
