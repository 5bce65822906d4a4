// Closures that are not supported.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_ray_portal(NodeCompiler &node) {
  node.set("BSDF", node.make_closure(kernel::SvmTransparent{.color = node.vector("color")}));
}

} // namespace

NodeType ray_portal_bsdf_node() {
  return {.name = "ray_portal_bsdf",
          .inputs = {color("color", 1), vector("position"), vector("direction")},
          .outputs = {closure("BSDF")},
          .compile = compile_ray_portal,
          .stand_in = "it is transparent, in its `color`"};
}

} // namespace tandem::scene
