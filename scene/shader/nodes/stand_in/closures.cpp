// Closures that are not supported.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_hair(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmDiffuse{.color = node.vector("color"),
                                                        .normal = node.viewpoint().normal}));
}

void compile_ray_portal(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmTransparent{.color = node.vector("color")}));
}

constexpr const char *diffuse_instead = "it is diffuse, in its `color`";

} // namespace

NodeType hair_bsdf_node() {
  return {.name = "hair_bsdf",
          .inputs = {color("color", 0.8f), choice("component", {"reflection", "transmission"}),
                     number("offset"), number("roughness_u", 0.2f), number("roughness_v", 0.2f),
                     vector("tangent")},
          .outputs = {closure("BSDF")},
          .compile = compile_hair,
          .stand_in = diffuse_instead};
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
  return {.name = "principled_hair_bsdf",
          .inputs = std::move(inputs),
          .outputs = {closure("BSDF")},
          .compile = compile_hair,
          .stand_in = diffuse_instead};
}

NodeType ray_portal_bsdf_node() {
  return {.name = "ray_portal_bsdf",
          .inputs = {color("color", 1), vector("position"), vector("direction")},
          .outputs = {closure("BSDF")},
          .compile = compile_ray_portal,
          .stand_in = "it is transparent, in its `color`"};
}

} // namespace tandem::scene
