// Nodes that hold a constant.
#include "scene/shader/node_compiler.h"
#include "scene/shader/node_list.h"

namespace tandem::scene {

using namespace socket;

NodeType value_node() {
  return {"value", {unlinkable(number("value"))}, {number("value")}, [](NodeCompiler &node) {
            node.set("value", node.number("value"));
          }};
}

NodeType color_node() {
  return {"color", {unlinkable(color("value"))}, {color("color")}, [](NodeCompiler &node) {
            node.set("color", node.vector("value"));
          }};
}

} // namespace tandem::scene
