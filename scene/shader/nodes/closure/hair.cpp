// The closures of hair.
#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/closure/operands.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_hair(NodeCompiler &node) {
  const bool reflects = node.text("component") == "reflection";
  const kernel::SvmHair lobe = {
      .kind = reflects ? kernel::HAIR_REFLECTION : kernel::HAIR_TRANSMISSION,
      .color = node.vector("color"),
      .tangent = node.is_linked("tangent") ? node.vector("tangent") : SvmVector{},
      .offset = node.number("offset"),
      .longitudinal = node.number("roughness_u"),
      .azimuthal = node.number("roughness_v")};
  node.set("BSDF", node.make_closure(lobe));
}

void set_hair_color(NodeCompiler &node, kernel::SvmPrincipledHair &lobe) {
  lobe.coloring = node.choice("parametrization");
  if (lobe.coloring != kernel::HAIR_BY_MELANIN) {
    lobe.color =
        node.vector(lobe.coloring == kernel::HAIR_BY_COLOR ? "color" : "absorption_coefficient");
    return;
  }
  lobe.color = node.vector("tint");
  lobe.melanin = node.number("melanin");
  lobe.redness = node.number("melanin_redness");
  lobe.random_color = node.number("random_color");
}

void compile_principled_hair(NodeCompiler &node) {
  kernel::SvmPrincipledHair lobe = {.kind = kernel::HAIR_CHIANG,
                                    .roughness = node.number("roughness"),
                                    .radial_roughness = node.number("radial_roughness"),
                                    .ior = node.number("ior"),
                                    .offset = node.number("offset"),
                                    .random_roughness = node.number("random_roughness")};
  set_hair_color(node, lobe);
  if (!is_zero(lobe.random_color) || !is_zero(lobe.random_roughness)) {
    lobe.random = node.is_linked("random") ? node.number("random")
                                           : emit_attribute(node, curve_random_attribute).value.x;
  }
  if (node.text("model") == "Chiang") {
    lobe.coat = node.number("coat");
  } else {
    lobe.kind = kernel::HAIR_HUANG;
    lobe.shares = {node.number("R"), node.number("TT"), node.number("TRT")};
    lobe.aspect = node.number("aspect_ratio");
    if (constant_value(lobe.aspect) != 1.0f) {
      lobe.features |= kernel::FEATURE_TRANSPARENCY;
      lobe.curve_normal = emit_attribute(node, normal_attribute).value;
    }
  }
  node.set("BSDF", node.make_closure(lobe));
}

} // namespace

NodeType hair_bsdf_node() {
  return {"hair_bsdf",
          {color("color", 0.8f), choice("component", {"reflection", "transmission"}),
           number("offset"), number("roughness_u", 0.2f), number("roughness_v", 0.2f),
           vector("tangent")},
          {closure("BSDF")},
          compile_hair};
}

NodeType principled_hair_bsdf_node() {
  std::vector<Socket> inputs = {
      initially(std::string("Huang"), choice("model", {"Chiang", "Huang"})),
      choice("parametrization",
             {"Direct coloring", "Melanin concentration", "Absorption coefficient"}),
      color("color", Vector3{0.017513f, 0.005763f, 0.002059f}),
      number("melanin", 0.8f),
      number("melanin_redness", 1),
      color("tint", 1),
      vector("absorption_coefficient", Vector3{0.245531f, 0.52f, 1.365f}),
      number("aspect_ratio", 0.85f),
      number("offset", PI / 90),
      number("roughness", 0.3f),
      number("radial_roughness", 0.3f),
      number("coat"),
      number("ior", 1.55f),
      number("random_roughness"),
      number("random_color"),
      number("random"),
      number("R", 1),
      number("TT", 1),
      number("TRT", 1)};
  return {"principled_hair_bsdf",
          std::move(inputs),
          {closure("BSDF")},
          compile_principled_hair,
          "Huang's ellipse has its major axis along the curves' attribute `N`."};
}

} // namespace tandem::scene
