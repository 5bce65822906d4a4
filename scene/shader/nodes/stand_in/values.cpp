// Other nodes that are not supported.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_bevel(NodeCompiler &node) {
  node.set("bevel", input_normal(node));
}

void compile_raycast(NodeCompiler &node) {
  node.set("hit_distance", node.number("length"));
}

void compile_radial_tiling(NodeCompiler &node) {
  node.set("segment_coordinates", node.vector("vector"));
}

} // namespace

NodeType bevel_node() {
  return {.name = "bevel",
          .inputs = {integer("samples", 4), number("radius", 0.05f), vector("normal")},
          .outputs = {vector("bevel")},
          .compile = compile_bevel,
          .stand_in = "edges stay sharp"};
}

NodeType raycast_node() {
  return {.name = "raycast",
          .inputs = {vector("position"), vector("direction"), number("length", 1),
                     boolean("only_local")},
          .outputs = {number("is_hit"), number("is_self_hit"), number("hit_distance"),
                      vector("hit_position"), vector("hit_normal")},
          .compile = compile_raycast,
          .stand_in = "its ray hits nothing"};
}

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
