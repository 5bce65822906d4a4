#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_checker(NodeCompiler &node) {
  const auto checker = node.emit(kernel::SvmChecker{.vector = texture_vector(node, emit_generated),
                                                    .odd_color = node.vector("color1"),
                                                    .even_color = node.vector("color2"),
                                                    .scale = node.number("scale"),
                                                    .color = new_vector,
                                                    .factor = new_float});
  node.set("color", checker.color);
  node.set("fac", checker.factor);
}

} // namespace

NodeType checker_texture_node() {
  return {"checker_texture",
          texture_inputs({vector("vector"), color("color1"), color("color2"), number("scale", 1)}),
          {color("color"), number("fac")},
          compile_checker};
}

} // namespace tandem::scene
