// The closures without microfacets.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/closure/operands.h"

namespace tandem::scene {

using namespace socket;
using kernel::uint;

namespace {

void set_lobe(NodeCompiler &node, uint kind, SvmFloat roughness = {}, SvmFloat smoothness = {}) {
  kernel::PackedFeatures features{};
  features |= kind == kernel::LOBE_SHEEN ? kernel::FEATURE_LAYERS : 0;
  features |= kind > kernel::LOBE_SHEEN ? kernel::FEATURE_RARE_CLOSURES : 0;
  const SvmVector normal = lobe_normal(node, features);
  node.set("BSDF", node.make_closure(kernel::SvmDiffuse{.features = features,
                                                        .kind = kind,
                                                        .color = node.vector("color"),
                                                        .normal = normal,
                                                        .roughness = roughness,
                                                        .smoothness = smoothness}));
}

void compile_diffuse(NodeCompiler &node) {
  const SvmFloat roughness = node.number("roughness");
  set_lobe(node, is_zero(roughness) ? kernel::LOBE_LAMBERT : kernel::LOBE_OREN_NAYAR, roughness);
}

void compile_toon(NodeCompiler &node) {
  set_lobe(node, node.text("component") == "glossy" ? kernel::LOBE_GLOSSY_TOON : kernel::LOBE_TOON,
           node.number("size"), node.number("smooth"));
}

void compile_sheen(NodeCompiler &node) {
  set_lobe(node,
           node.text("distribution") == "ashikhmin" ? kernel::LOBE_VELVET : kernel::LOBE_SHEEN,
           node.number("roughness"));
}

void compile_subsurface(NodeCompiler &node) {
  kernel::SvmSubsurface lobe = {.color = node.vector("color"),
                                .alpha = node.number("subsurface_roughness")};
  lobe.normal = lobe_normal(node, lobe.features);
  lobe.scattering = scattering_operands(node, lobe.features, "method", "radius", "scale");
  node.set("BSSRDF", node.make_closure(lobe));
}

} // namespace

NodeType diffuse_bsdf_node() {
  return {"diffuse_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness")},
          {closure("BSDF")},
          compile_diffuse};
}

NodeType translucent_bsdf_node() {
  return {"translucent_bsdf",
          {color("color", 0.8f), vector("normal")},
          {closure("BSDF")},
          [](NodeCompiler &node) { set_lobe(node, kernel::LOBE_TRANSLUCENT); }};
}

NodeType toon_bsdf_node() {
  return {"toon_bsdf",
          {color("color", 0.8f), vector("normal"), choice("component", {"diffuse", "glossy"}),
           number("size", 0.5f), number("smooth")},
          {closure("BSDF")},
          compile_toon};
}

NodeType sheen_bsdf_node() {
  return {"sheen_bsdf",
          {color("color", 0.8f), vector("normal"), number("roughness", 1),
           choice("distribution", {"microfiber", "ashikhmin"})},
          {closure("BSDF")},
          compile_sheen,
          "`microfiber` is a smooth fit to Cycles' renders."};
}

NodeType subsurface_scattering_node() {
  return {"subsurface_scattering",
          {color("color", 0.8f), vector("normal"), subsurface_method_socket("method"),
           number("scale", 0.01f), vector("radius", 0.1f), number("subsurface_ior", 1.4f),
           number("subsurface_roughness", 1), number("subsurface_anisotropy")},
          {closure("BSSRDF")},
          compile_subsurface,
          "`random_walk` is Cycles 5.1's, which 5.3 calls `random_walk_legacy`; only the latter "
          "takes a negative anisotropy. "
          "The Random Walk of Blender 5.3 is `random_walk_van_de_hulst`, in which the same radius "
          "reaches 4 pi times as far. The defaults are 5.1's. "
          "A path that comes out is in the volumes that it went in from. Where more than four are "
          "mixed, the rest are diffuse."};
}

} // namespace tandem::scene
