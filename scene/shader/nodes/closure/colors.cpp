// The closures that scatter nothing.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_transparent(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmTransparent{.color = node.vector("color")}));
}

void compile_ray_portal(NodeCompiler &node) {
  const kernel::SvmRayPortal portal = {
      .color = node.vector("color"),
      .position = node.is_linked("position") ? node.vector("position") : emit_position(node),
      .direction = node.vector("direction")};
  node.set("BSDF", node.make_closure(portal));
}

Closure emission(NodeCompiler &node) {
  return node.make_closure(
      kernel::SvmEmission{.color = node.vector("color"), .strength = node.number("strength")});
}

} // namespace

NodeType transparent_bsdf_node() {
  return {"transparent_bsdf",
          {color("color", 1)},
          {closure("BSDF")},
          compile_transparent,
          "A negative channel counts as zero."};
}

NodeType ray_portal_bsdf_node() {
  return {"ray_portal_bsdf",
          {color("color", 1), vector("position"), vector("direction")},
          {closure("BSDF")},
          compile_ray_portal};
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
          [](NodeCompiler &node) {
            node.set("background", node.is_in_volume() ? Closure{} : emission(node));
          }};
}

NodeType holdout_node() {
  return {"holdout", {}, {closure("holdout")}, [](NodeCompiler &node) {
            node.set("holdout", node.make_closure(kernel::SvmHoldout{}));
          }};
}

} // namespace tandem::scene
