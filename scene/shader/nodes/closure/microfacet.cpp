// The closures with one microfacet lobe.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/closure/operands.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_glossy(NodeCompiler &node) {
  kernel::SvmGlossy lobe = {.color = node.vector("color")};
  lobe.facets = facet_operands(node, lobe.features);
  lobe.anisotropy = anisotropy_operands(node, lobe.features, "anisotropy", "rotation");
  node.set("BSDF", node.make_closure(lobe));
}

void compile_metallic(NodeCompiler &node) {
  const bool is_conductor = node.text("fresnel_type") == "physical_conductor";
  kernel::SvmMetallic lobe = {.is_conductor = is_conductor ? 1U : 0U,
                              .color = node.vector(is_conductor ? "ior" : "color"),
                              .edge_tint = node.vector(is_conductor ? "k" : "edge_tint")};
  lobe.facets = facet_operands(node, lobe.features);
  lobe.anisotropy = anisotropy_operands(node, lobe.features, "anisotropy", "rotation");
  lobe.film = film_operands(node, lobe.features);
  node.set("BSDF", node.make_closure(lobe));
}

void compile_glass(NodeCompiler &node) {
  kernel::SvmGlass lobe = {.color = node.vector("color"), .ior = node.number("IOR")};
  lobe.facets = facet_operands(node, lobe.features);
  lobe.anisotropy = anisotropy_operands(node, lobe.features, "anisotropy", "rotation");
  lobe.film = film_operands(node, lobe.features);
  lobe.features |= lobe.facets.multiple_scattering != 0 ? kernel::FEATURE_LAYERS : 0;
  node.set("BSDF", node.make_closure(lobe));
}

void compile_refraction(NodeCompiler &node) {
  kernel::SvmGlass lobe = {.features = kernel::pack_features(kernel::FEATURE_RARE_CLOSURES),
                           .only_refracts = 1,
                           .color = node.vector("color"),
                           .ior = node.number("IOR")};
  lobe.facets = facet_operands(node, lobe.features);
  node.set("BSDF", node.make_closure(lobe));
}

} // namespace

NodeType glossy_bsdf_node() {
  return {"glossy_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness", 0.5f),
           choice("distribution", {"ggx", "multi_ggx", "beckmann", "ashikhmin_shirley"}),
           number("anisotropy"), number("rotation"), vector("tangent")},
          {closure("BSDF")},
          compile_glossy};
}

NodeType metallic_bsdf_node() {
  return {"metallic_bsdf",
          {color("color", Vector3{0.617f, 0.577f, 0.54f}), vector("normal"),
           choice("distribution", {"multi_ggx", "ggx", "beckmann"}),
           choice("fresnel_type", {"f82", "physical_conductor"}),
           color("edge_tint", Vector3{0.695f, 0.726f, 0.77f}),
           vector("ior", Vector3{2.757f, 2.513f, 2.231f}),
           vector("k", Vector3{3.867f, 3.404f, 3.009f}), vector("tangent"),
           number("roughness", 0.5f), number("anisotropy"), number("rotation"),
           number("thin_film_thickness"), number("thin_film_ior", 1.33f)},
          {closure("BSDF")},
          compile_metallic};
}

NodeType glass_bsdf_node() {
  return {"glass_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness"), number("IOR", 1.5f),
           choice("distribution", {"ggx", "multi_ggx", "beckmann"}), number("thin_film_thickness"),
           number("thin_film_ior", 1.3f), number("anisotropy"), number("rotation"),
           vector("tangent")},
          {closure("BSDF")},
          compile_glass};
}

NodeType refraction_bsdf_node() {
  return {"refraction_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness"), number("IOR", 0.3f),
           choice("distribution", {"ggx", "beckmann"})},
          {closure("BSDF")},
          compile_refraction};
}

} // namespace tandem::scene
