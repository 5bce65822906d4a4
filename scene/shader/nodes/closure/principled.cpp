#include "scene/shader/node_list.h"
#include "scene/shader/nodes/closure/dispersion.h"
#include "scene/shader/nodes/closure/operands.h"
#include "scene/shader/nodes/converter/color.h"
#include "scene/shader/nodes/converter/math.h"

namespace tandem::scene {

using namespace socket;

namespace {

kernel::SvmLayers layer_operands(NodeCompiler &node, kernel::PackedFeatures &features) {
  kernel::SvmLayers layers = {.sheen_weight = node.number("sheen_weight"),
                              .coat_weight = node.number("coat_weight")};
  if (!is_zero(layers.sheen_weight)) {
    layers.sheen_roughness = node.number("sheen_roughness");
    layers.sheen_tint = node.vector("sheen_tint");
  }
  if (!is_zero(layers.coat_weight)) {
    layers.coat_roughness = node.number("coat_roughness");
    layers.coat_ior = node.number("coat_ior");
    layers.coat_tint = node.vector("coat_tint");
    layers.coat_normal = lobe_normal(node, features, "coat_normal");
  }
  return layers;
}

bool has_layers(const kernel::SvmPrincipled &lobes) {
  return !is_zero(lobes.layers.sheen_weight) || !is_zero(lobes.layers.coat_weight);
}

bool is_surely_thin(const kernel::SvmPrincipled &lobes) {
  return constant_value(lobes.thin_wall).value_or(0) != 0;
}

void add_transmission_operands(NodeCompiler &node, kernel::SvmPrincipled &lobes) {
  lobes.has_anisotropic_glass = node.flag("anisotropic_transmission") ? 1U : 0U;
  if (!is_zero(lobes.transmission) || !is_zero(lobes.subsurface_weight)) {
    lobes.thin_wall = node.number("thin_wall");
  }
  if (!is_zero(lobes.transmission) && !is_surely_thin(lobes) &&
      !is_zero(node.number("transmission_dispersion_scale"))) {
    lobes.dispersion = {emit_math(node, kernel::MATH_DIVIDE,
                                  node.number("transmission_dispersion_scale"),
                                  node.number("transmission_dispersion_abbe_number")),
                        add_color_table(node, dispersion_spectrum(), 4)};
  }
  if (!is_zero(lobes.thin_wall) || !is_zero(lobes.dispersion.inverse_abbe_number)) {
    lobes.features |= kernel::FEATURE_SPECIAL_TRANSMISSION;
  }
}

kernel::SvmPrincipled principled_operands(NodeCompiler &node) {
  kernel::SvmPrincipled lobes = {.base_color = node.vector("base_color"),
                                 .specular_tint = node.vector("specular_tint"),
                                 .metallic = node.number("metallic"),
                                 .ior = node.number("ior"),
                                 .specular_level = node.number("specular_ior_level"),
                                 .transmission = node.number("transmission_weight"),
                                 .diffuse_roughness = node.number("diffuse_roughness"),
                                 .subsurface_weight = node.number("subsurface_weight")};
  kernel::PackedFeatures &features = lobes.features;
  lobes.facets = facet_operands(node, features);
  lobes.layers = layer_operands(node, features);
  lobes.anisotropy = anisotropy_operands(node, features, "anisotropic", "anisotropic_rotation");
  lobes.film = film_operands(node, features);
  add_transmission_operands(node, lobes);
  if (is_surely_thin(lobes)) {
    lobes.scattering.anisotropy = node.number("subsurface_anisotropy");
  } else if (!is_zero(lobes.subsurface_weight)) {
    lobes.scattering = scattering_operands(node, features, "subsurface_method", "subsurface_radius",
                                           "subsurface_scale");
  }
  features |= has_layers(lobes) || !is_zero(lobes.transmission) ? kernel::FEATURE_LAYERS : 0;
  features |= is_zero(lobes.diffuse_roughness) ? 0 : kernel::FEATURE_RARE_CLOSURES;
  if ((features_in(features) & (kernel::FEATURE_LAYERS | kernel::FEATURE_SUBSURFACE)) != 0 ||
      !is_zero(lobes.film.thickness)) {
    features |= kernel::FEATURE_MANY_LOBES;
  }
  return lobes;
}

SvmVector through_layers(NodeCompiler &node, const kernel::SvmPrincipled &lobes, SvmVector color) {
  if (!has_layers(lobes)) {
    return color;
  }
  return node.emit(kernel::SvmThroughLayers{color, lobes.facets.normal, lobes.layers, new_vector})
      .result;
}

bool may_have_clear_thin_glass(const kernel::SvmPrincipled &lobes) {
  const bool is_rough = constant_value(lobes.facets.roughness).value_or(0) > 0.1f &&
                        constant_value(lobes.ior).value_or(1) > 1.01f;
  return !is_zero(lobes.thin_wall) && !is_zero(lobes.transmission) && !is_rough;
}

// The part of thin glass that is transparent, and so has no lobe.
Closure clear_thin_glass(NodeCompiler &node, const kernel::SvmPrincipled &lobes) {
  const SvmVector passed =
      node.emit(kernel::SvmThinGlass{lobes.base_color, lobes.specular_tint, lobes.facets.normal,
                                     lobes.facets.roughness, lobes.ior, lobes.film, new_vector})
          .result;
  const Closure clear =
      node.make_closure(kernel::SvmTransparent{.color = through_layers(node, lobes, passed)});
  const SvmFloat is_thin = emit_math(node, kernel::MATH_GREATER_THAN,
                                     emit_math(node, kernel::MATH_ABSOLUTE, lobes.thin_wall));
  return node.mix(is_thin, {},
                  node.mix(lobes.metallic, node.mix(lobes.transmission, {}, clear), {}));
}

void compile_principled(NodeCompiler &node) {
  const kernel::SvmPrincipled lobes = principled_operands(node);
  Closure surface = node.make_closure(lobes);
  const SvmFloat strength = node.number("emission_strength");
  if (!is_zero(strength) && !node.is_in_volume()) {
    const kernel::SvmEmission glow = {
        .color = through_layers(node, lobes, node.vector("emission_color")), .strength = strength};
    surface = node.add(surface, node.make_closure(glow));
  }
  if (may_have_clear_thin_glass(lobes)) {
    surface = node.add(surface, clear_thin_glass(node, lobes));
  }
  const Closure clear =
      node.make_closure(kernel::SvmTransparent{.color = constant(kernel::splat3(1))});
  node.set("BSDF", node.mix(node.number("alpha"), clear, surface));
}

} // namespace

NodeType principled_bsdf_node() {
  return {"principled_bsdf",
          {
              choice("distribution", {"multi_ggx", "ggx"}),
              color("base_color", 0.8f),
              number("metallic"),
              number("roughness", 0.5f),
              number("ior", 1.5f),
              number("alpha", 1),
              vector("normal"),
              number("specular_ior_level", 0.5f),
              color("specular_tint", 1),
              color("emission_color", 1),
              number("emission_strength"),
              number("diffuse_roughness"),
              number("subsurface_weight"),
              subsurface_method_socket("subsurface_method"),
              number("subsurface_scale", 0.1f),
              vector("subsurface_radius", 0.1f),
              number("subsurface_ior", 1.4f),
              number("subsurface_anisotropy"),
              number("anisotropic"),
              number("anisotropic_rotation"),
              vector("tangent"),
              number("transmission_weight"),
              number("sheen_weight"),
              number("sheen_roughness", 0.5f),
              color("sheen_tint", 1),
              number("coat_weight"),
              number("coat_roughness", 0.03f),
              number("coat_ior", 1.5f),
              color("coat_tint", 1),
              vector("coat_normal"),
              number("thin_film_thickness"),
              number("thin_film_ior", 1.3f),
              number("thin_wall"),
              number("transmission_dispersion_scale"),
              number("transmission_dispersion_abbe_number", 20),
              boolean("anisotropic_transmission"),
          },
          {closure("BSDF")},
          compile_principled,
          "Sheen is a smooth fit to Cycles' renders, and thin films use a fit of the eye's "
          "response in Rec. 709, whatever the working space. The subsurface methods are those of "
          "`subsurface_scattering`. "
          "A wall is thin where `thin_wall` is not zero. Cycles has `anisotropic_transmission` "
          "from 5.3 on."};
}

} // namespace tandem::scene
