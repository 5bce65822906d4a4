// Nodes that are not supported.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_radial_tiling(NodeCompiler &node) {
  node.set("segment_coordinates", node.vector("vector"));
}

} // namespace

NodeType radial_tiling_node() {
  return {.name = "radial_tiling",
          .inputs = {boolean("use_normalize"), vector("vector"), number("r_gon_sides", 5),
                     number("r_gon_roundness")},
          .outputs = {vector("segment_coordinates"), number("segment_id"),
                      number("max_unit_parameter"), number("x_axis_A_angle_bisector")},
          .compile = compile_radial_tiling,
          .stand_in = "it passes its vector on, as a single segment"};
}

} // namespace tandem::scene
