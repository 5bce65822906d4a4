// Weights that depend on the angle of view.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

SvmFloat emit_view_weight(NodeCompiler &node, kernel::uint kind, std::string_view setting) {
  return node.emit(kernel::SvmViewWeight{kind, input_normal(node), node.number(setting), new_float})
      .result;
}

void compile_fresnel(NodeCompiler &node) {
  node.set("fac", emit_view_weight(node, kernel::VIEW_FRESNEL, "IOR"));
}

void compile_layer_weight(NodeCompiler &node) {
  node.set("fresnel", emit_view_weight(node, kernel::VIEW_LAYER_FRESNEL, "blend"));
  node.set("facing", emit_view_weight(node, kernel::VIEW_LAYER_FACING, "blend"));
}

} // namespace

NodeType fresnel_node() {
  return {"fresnel", {number("IOR", 1.5f), vector("normal")}, {number("fac")}, compile_fresnel};
}

NodeType layer_weight_node() {
  return {"layer_weight",
          {number("blend", 0.5f), vector("normal")},
          {number("fresnel"), number("facing")},
          compile_layer_weight};
}

} // namespace tandem::scene
