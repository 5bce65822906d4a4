#include "scene/import/gltf/materials/surface.h"

#include "kernel/closure/fresnel.h"
#include "scene/import/gltf/materials/transmission.h"

#include <cmath>

namespace tandem::scene::gltf {
namespace {

float index_of_refraction(const Json &material) {
  // Zero stands for an infinite index.
  constexpr float highest = 1000;
  const float ior = material.extension("KHR_materials_ior")["ior"].number(1.5f);
  return ior == 0 ? highest : std::clamp(ior, 1.0f, highest);
}

// Gathers the inputs of a Principled BSDF, one extension at a time.
class LitSurfaceWriter {
public:
  LitSurfaceWriter(TextureWriter &writer, const Json &material)
      : writer_(writer), material_(material) {}

  Surface write() {
    if (const Json old = material_.extension("KHR_materials_pbrSpecularGlossiness")) {
      read_specular_glossiness(old);
    } else {
      read_metallic_roughness(material_["pbrMetallicRoughness"]);
      read_specular(material_.extension("KHR_materials_specular"));
    }
    base_.normal = writer_.mapped_normal(material_["normalTexture"]);
    if (base_.normal) {
      inputs_.emplace_back("normal", *base_.normal);
    }
    read_emission();
    read_sheen(material_.extension("KHR_materials_sheen"));
    read_clearcoat(material_.extension("KHR_materials_clearcoat"));
    read_anisotropy(material_.extension("KHR_materials_anisotropy"));
    read_iridescence(material_.extension("KHR_materials_iridescence"));

    const Transmission through = write_transmission(writer_, material_, base_);
    if (!through.refracted.is(0) && !base_.specular.is(1)) {
      // The BSDF's glass heeds the tint alone.
      give_specular(1.0f, writer_.times(base_.specular_tint, base_.specular));
    }
    give({{"base_color", through.reflected_color}, {"transmission_weight", through.refracted}});
    Term closure = through.closures.empty() ? with_iridescence() : with_metal_apart();
    for (const Term &other : through.closures) {
      closure = writer_.add("add_closure", {{"closure1", closure}, {"closure2", other}});
    }
    return {closure, alpha_, through.volume, through.is_solid};
  }

private:
  void give(const NodeInputs &more) { inputs_.insert(inputs_.end(), more.begin(), more.end()); }

  void read_base_color(const Json &factor, const Json &info) {
    const Texel texel = writer_.base_color(factor, info);
    base_.color = texel.color;
    alpha_ = texel.alpha;
  }

  void read_metallic_roughness(const Json &pbr) {
    read_base_color(pbr["baseColorFactor"], pbr["baseColorTexture"]);
    // The factors are usually 1 beside a texture; without it, few things are all metal.
    const Vector3 rough_plastic = {0, 1, 0};
    const Term packed =
        writer_.look_up(pbr["metallicRoughnessTexture"], Encoding::Linear, rough_plastic).color;
    base_.roughness =
        writer_.times(writer_.channel(packed, 1), fraction(pbr["roughnessFactor"], 1));
    base_.metallic = writer_.times(writer_.channel(packed, 2), fraction(pbr["metallicFactor"], 1));
    base_.ior = index_of_refraction(material_);
    give({{"metallic", base_.metallic}, {"roughness", base_.roughness}, {"ior", base_.ior}});
  }

  void read_specular_glossiness(const Json &old) {
    read_base_color(old["diffuseFactor"], old["diffuseTexture"]);
    // The tint scales this, the reflectance of the BSDF's own index of refraction.
    constexpr float reflectance = 0.04f;
    const Texel texel =
        writer_.look_up(old["specularGlossinessTexture"], Encoding::Srgb, reflectance);
    const Vector3 factor = kernel::saturate3(color_of(old["specularFactor"], 1));
    base_.roughness =
        writer_.multiply_add(texel.alpha, -fraction(old["glossinessFactor"], 1), 1.0f);
    give({{"specular_tint", writer_.times(texel.color, factor / reflectance)},
          {"roughness", base_.roughness}});
  }

  void read_specular(const Json &specular) {
    base_.specular = writer_.number(specular, "specular", 1, 3);
    Term tint = writer_.color(specular, "specularColor", 1);
    // The tinted reflectance stops at one, before the strength scales it.
    const float head_on = kernel::f0_from_ior(base_.ior);
    if (max_component(color_of(specular["specularColorFactor"], 1)) * head_on > 1) {
      tint = writer_
                 .add("vector_math",
                      {{"math_type", "minimum"}, {"vector1", tint}, {"vector2", 1 / head_on}})
                 .other_output("vector");
    }
    base_.specular_tint = tint;
    give_specular(base_.specular, tint);
  }

  // The BSDF would tint the edges of metal too.
  void give_specular(const Term &strength, const Term &tint) {
    give({{"specular_ior_level", writer_.times(strength, 0.5f)},
          {"specular_tint", writer_.mix(tint, 1.0f, base_.metallic)}});
  }

  void read_emission() {
    const Term color = writer_.color(material_, "emissive", 0);
    const Json strength =
        material_.extension("KHR_materials_emissive_strength")["emissiveStrength"];
    if (!color.is(0)) {
      give({{"emission_color", color}, {"emission_strength", std::max(strength.number(1), 0.0f)}});
    }
  }

  void read_sheen(const Json &sheen) {
    const Term color = writer_.color(sheen, "sheenColor", 0);
    if (!color.is(0)) {
      give({{"sheen_weight", 1.0f},
            {"sheen_tint", color},
            {"sheen_roughness", writer_.number(sheen, "sheenRoughness", 0, 3)}});
    }
  }

  void read_clearcoat(const Json &coat) {
    base_.coat = writer_.number(coat, "clearcoat", 0, 0);
    if (base_.coat.is(0)) {
      return;
    }
    give({{"coat_weight", base_.coat},
          {"coat_roughness", writer_.number(coat, "clearcoatRoughness", 0, 1)}});
    if (const auto normal = writer_.mapped_normal(coat["clearcoatNormalTexture"])) {
      inputs_.emplace_back("coat_normal", *normal);
    }
  }

  void read_anisotropy(const Json &anisotropy) {
    const float strength = fraction(anisotropy["anisotropyStrength"], 0);
    if (strength == 0) {
      return;
    }
    const Vector3 along_tangent = {1, 0.5f, 1};
    const Json info = anisotropy["anisotropyTexture"];
    const Term packed =
        info ? writer_.look_up(info, Encoding::Linear, along_tangent).color : along_tangent;
    const Term direction = writer_.add(
        "mapping",
        {{"vector", writer_.multiply_add(packed, Vector3{1, 1, 0}, Vector3{-0.5f, -0.5f, 0})},
         {"rotation", Vector3{0, 0, anisotropy["anisotropyRotation"].number(0)}},
         {"location", 0.5f}});
    // Unlike a turn of the tangent, this follows the bitangent where UVs are mirrored.
    give({{"tangent", writer_.from_tangent_space(direction, tangent_uv_set(material_).value())}});
    stretch_highlight(writer_.times(writer_.channel(packed, 2), strength));
  }

  // glTF widens GGX's alpha in one direction. The BSDF takes the geometric mean of the two, and
  // their ratio, which is limited.
  void stretch_highlight(const Term &strength) {
    constexpr float min_ratio = 0.1f;
    const Term alpha = writer_.times(base_.roughness, base_.roughness);
    const Term wide = writer_.mix(alpha, 1.0f, writer_.times(strength, strength));
    const Term ratio = writer_.math("maximum", writer_.math("divide", alpha, wide), min_ratio);
    const Term mean = writer_.times(wide, writer_.math("sqrt", ratio));
    give({{"roughness", writer_.math("sqrt", mean)},
          {"anisotropic", writer_.times(writer_.one_minus(ratio), 1 / (1 - min_ratio))}});
  }

  void read_iridescence(const Json &film) {
    base_.film = writer_.number(film, "iridescence", 0, 0);
    if (base_.film.is(0)) {
      return;
    }
    const Term packed =
        writer_.look_up(film["iridescenceThicknessTexture"], Encoding::Linear).color;
    const float least = film["iridescenceThicknessMinimum"].number(100);
    const float most = film["iridescenceThicknessMaximum"].number(400);
    base_.film_nanometres = writer_.mix(least, most, writer_.channel(packed, 1));
    base_.thickest_film = std::max({least, most, 1.0f});
    base_.film_ior = std::max(film["iridescenceIor"].number(1.3f), 1.0f);
  }

  // The BSDF's film has no strength, so it is mixed with one that has no film.
  Term with_iridescence() {
    Term plain = writer_.add("principled_bsdf", inputs_);
    if (base_.film.is(0)) {
      return plain;
    }
    NodeInputs filmed = inputs_;
    filmed.emplace_back("thin_film_thickness", base_.film_nanometres);
    filmed.emplace_back("thin_film_ior", base_.film_ior);
    return writer_.mix_closures(plain, writer_.add("principled_bsdf", filmed), base_.film);
  }

  // What a wall lets through is taken from the base colour, but its metal keeps the whole of that.
  Term with_metal_apart() {
    if (base_.metallic.is(0)) {
      return with_iridescence();
    }
    const NodeInputs shared = inputs_;
    give({{"metallic", 0.0f}});
    const Term wall = with_iridescence();
    inputs_ = shared;
    give({{"metallic", 1.0f}, {"base_color", base_.color}});
    if (!base_.film.is(0)) {
      // There are too few lobes to mix a second pair, so the metal has all of the film or none.
      const Term has_film = writer_.math("greater_than", base_.film, 0.5f);
      give({{"thin_film_thickness", writer_.times(base_.film_nanometres, has_film)},
            {"thin_film_ior", base_.film_ior}});
    }
    return writer_.mix_closures(wall, writer_.add("principled_bsdf", inputs_), base_.metallic);
  }

  TextureWriter &writer_;
  const Json &material_;
  BaseLayer base_;
  Term alpha_ = 1.0f;
  NodeInputs inputs_; // Of two with one name, the later counts.
};

} // namespace

Surface write_lit_surface(TextureWriter &writer, const Json &material) {
  return LitSurfaceWriter(writer, material).write();
}

std::optional<int> tangent_uv_set(const Json &material) {
  const Json anisotropy = material.extension("KHR_materials_anisotropy");
  for (const Json &info :
       {material["normalTexture"], anisotropy["anisotropyTexture"],
        material.extension("KHR_materials_clearcoat")["clearcoatNormalTexture"]}) {
    if (info) {
      return uv_set_of(info);
    }
  }
  return anisotropy ? std::optional(0) : std::nullopt;
}

} // namespace tandem::scene::gltf
