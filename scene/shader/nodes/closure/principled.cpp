#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_principled(NodeCompiler &node) {
  const bool multiple = node.text("distribution") == "multi_ggx";
  Closure surface =
      node.make_closure(kernel::SvmPrincipled{.base_color = node.vector("base_color"),
                                              .specular_tint = node.vector("specular_tint"),
                                              .normal = closure_normal(node),
                                              .metallic = node.number("metallic"),
                                              .roughness = node.number("roughness"),
                                              .ior = node.number("ior"),
                                              .specular_level = node.number("specular_ior_level"),
                                              .multiple_scattering = multiple ? 1U : 0U});
  const SvmFloat strength = node.number("emission_strength");
  if (constant_value(strength) != 0.0f) {
    const kernel::SvmEmission glow = {.color = node.vector("emission_color"), .strength = strength};
    surface = node.add(surface, node.make_closure(glow));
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
              unsupported(number("diffuse_roughness")),
              unsupported(number("subsurface_weight")),
              dormant(choice("subsurface_method", {"random_walk", "burley", "random_walk_skin"})),
              dormant(number("subsurface_scale", 0.1f)),
              dormant(vector("subsurface_radius", 0.1f)),
              dormant(number("subsurface_ior", 1.4f)),
              dormant(number("subsurface_anisotropy")),
              unsupported(number("anisotropic")),
              dormant(number("anisotropic_rotation")),
              dormant(vector("tangent")),
              unsupported(number("transmission_weight")),
              unsupported(number("sheen_weight")),
              dormant(number("sheen_roughness", 0.5f)),
              dormant(color("sheen_tint", 1)),
              unsupported(number("coat_weight")),
              dormant(number("coat_roughness", 0.03f)),
              dormant(number("coat_ior", 1.5f)),
              dormant(color("coat_tint", 1)),
              dormant(vector("coat_normal")),
              unsupported(number("thin_film_thickness")),
              dormant(number("thin_film_ior", 1.3f)),
          },
          {closure("BSDF")},
          compile_principled};
}

} // namespace tandem::scene
