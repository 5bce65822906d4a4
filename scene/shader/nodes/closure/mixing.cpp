// Nodes that combine closures, and the outputs.
#include "scene/shader/node_compiler.h"
#include "scene/shader/node_list.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_mix(NodeCompiler &node) {
  const SvmFloat factor = node.number("fac");
  const std::optional<float> known = constant_value(factor);
  const Closure first = known && *known >= 1 ? Closure{} : node.closure("closure1");
  const Closure second = known && *known <= 0 ? Closure{} : node.closure("closure2");
  node.set("closure", node.mix(factor, first, second));
}

void compile_add(NodeCompiler &node) {
  const Closure first = node.closure("closure1");
  node.set("closure", node.add(first, node.closure("closure2")));
}

} // namespace

NodeType mix_closure_node() {
  return {"mix_closure",
          {number("fac", 0.5f), closure("closure1"), closure("closure2")},
          {closure("closure")},
          compile_mix};
}

NodeType add_closure_node() {
  return {
      "add_closure", {closure("closure1"), closure("closure2")}, {closure("closure")}, compile_add};
}

NodeType output_node() {
  return {"output",
          {closure("surface"), closure("volume"), vector("displacement"), vector("normal")},
          {}};
}

NodeType aov_output_node() {
  return {.name = "aov_output",
          .inputs = {color("color"), number("value"), text("name")},
          .differences =
              "The pass is a number if its nodes set `value` and never `color`. Only the "
              "first surface that reaches the film's `pass_alpha_threshold` writes it."};
}

} // namespace tandem::scene
