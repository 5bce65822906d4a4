// The closures that are a single instruction.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_diffuse(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmDiffuse{.color = node.vector("color"),
                                                        .normal = closure_normal(node)}));
}

void compile_glossy(NodeCompiler &node) {
  const bool multiple = node.text("distribution") == "multi_ggx";
  node.set("BSDF", node.make_closure(kernel::SvmGlossy{.color = node.vector("color"),
                                                       .normal = closure_normal(node),
                                                       .roughness = node.number("roughness"),
                                                       .multiple_scattering = multiple ? 1U : 0U}));
}

void compile_glass(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmGlass{.color = node.vector("color"),
                                                      .normal = closure_normal(node),
                                                      .roughness = node.number("roughness"),
                                                      .ior = node.number("IOR")}));
}

void compile_transparent(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmTransparent{.color = node.vector("color")}));
}

Closure emission(NodeCompiler &node) {
  return node.make_closure(
      kernel::SvmEmission{.color = node.vector("color"), .strength = node.number("strength")});
}

} // namespace

NodeType diffuse_bsdf_node() {
  return {"diffuse_bsdf",
          {color("color", 0.8f), vector("normal"), unsupported(number("roughness"))},
          {closure("BSDF")},
          compile_diffuse};
}

NodeType glossy_bsdf_node() {
  return {"glossy_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness", 0.5f),
           choice("distribution", {"ggx", "multi_ggx"}, {"beckmann", "ashikhmin_shirley"}),
           unsupported(number("anisotropy")), dormant(number("rotation")),
           dormant(vector("tangent"))},
          {closure("BSDF")},
          compile_glossy};
}

NodeType glass_bsdf_node() {
  return {"glass_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness"), number("IOR", 1.5f),
           choice("distribution", {"ggx"}, {"beckmann", "multi_ggx"}),
           unsupported(number("thin_film_thickness")), dormant(number("thin_film_ior", 1.3f))},
          {closure("BSDF")},
          compile_glass};
}

NodeType transparent_bsdf_node() {
  return {"transparent_bsdf", {color("color", 1)}, {closure("BSDF")}, compile_transparent};
}

NodeType emission_node() {
  return {"emission",
          {color("color", 0.8f), number("strength", 10)},
          {closure("emission")},
          [](NodeCompiler &node) { node.set("emission", emission(node)); }};
}

NodeType background_shader_node() {
  return {"background_shader",
          {color("color", 0.8f), number("strength", 1)},
          {closure("background")},
          [](NodeCompiler &node) { node.set("background", emission(node)); }};
}

} // namespace tandem::scene
