#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"

namespace tandem::scene {

using namespace socket;

namespace {

// In the order of kernel::RANGE_*.
Socket range_type() {
  return choice("range_type", {"linear", "stepped", "smoothstep", "smootherstep"});
}

// A number is read as a vector of three equal ones, of which the first serves.
SvmVector emit_map_range(NodeCompiler &node, bool is_vector) {
  const auto input = [&](std::string_view name) {
    return is_vector ? node.vector(name) : repeated(node.number(name));
  };
  const kernel::uint shape = node.choice("range_type");
  const SvmVector value = input(is_vector ? "vector" : "value");
  const SvmVector from_start = input("from_min");
  const SvmVector from_end = input("from_max");
  const SvmVector to_start = input("to_min");
  const SvmVector to_end = input("to_max");
  const SvmVector steps = shape == kernel::RANGE_STEPPED ? input("steps") : SvmVector{};
  return for_each_component([&](auto axis) {
    const kernel::SvmMapRange range = {.shape = shape,
                                       .clamps = node.flag(is_vector ? "use_clamp" : "clamp"),
                                       .value = value.*axis,
                                       .from_start = from_start.*axis,
                                       .from_end = from_end.*axis,
                                       .to_start = to_start.*axis,
                                       .to_end = to_end.*axis,
                                       .steps = steps.*axis,
                                       .if_empty = is_vector ? to_start.*axis : SvmFloat{},
                                       .result = new_float};
    return node.emit(range).result;
  });
}

} // namespace

NodeType map_range_node() {
  return {"map_range",
          {range_type(), number("value", 1), number("from_min"), number("from_max", 1),
           number("to_min"), number("to_max", 1), number("steps", 4), boolean("clamp")},
          {number("result")},
          [](NodeCompiler &node) { node.set("result", emit_map_range(node, false).x); }};
}

NodeType vector_map_range_node() {
  return {"vector_map_range",
          {range_type(), vector("vector"), vector("from_min"), vector("from_max", 1),
           vector("to_min"), vector("to_max", 1), vector("steps", 4), boolean("use_clamp")},
          {vector("vector")},
          [](NodeCompiler &node) { node.set("vector", emit_map_range(node, true)); }};
}

} // namespace tandem::scene
