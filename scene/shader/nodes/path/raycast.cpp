// The Raycast node.
#include "scene/shader/nodes/path/raycast.h"

#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

// The name under which a mesh has what `output` shows of an attribute.
std::string sampled_name(const std::string &attribute, std::string_view output) {
  const std::string whole = attribute == "uv"        ? uv_attribute
                            : attribute == "tangent" ? std::string(uv_attribute) + tangent_suffix
                                                     : attribute;
  return whole + (output == "attribute_fac"     ? factor_suffix
                  : output == "attribute_alpha" ? alpha_suffix
                                                : "");
}

// Each call that reads another part of the attribute traces the ray again.
kernel::SvmRaycast emit_raycast(NodeCompiler &node, std::string_view output) {
  return node.emit(kernel::SvmRaycast{
      .only_local = node.flag("only_local") ? 1U : 0U,
      .slot = node.is_used(output)
                  ? node.attribute_slot(sampled_name(node.text("attribute"), output))
                  : NO_INDEX,
      .position = node.is_linked("position") ? node.vector("position") : emit_position(node),
      .direction = node.is_linked("direction") ? node.vector("direction")
                                               : emit_coordinate(node, kernel::COORDINATE_NORMAL),
      .length = node.number("length"),
      .is_hit = new_float,
      .is_self_hit = new_float,
      .hit_distance = new_float,
      .hit_position = new_vector,
      .hit_normal = new_vector,
      .attribute = new_vector});
}

void compile_raycast(NodeCompiler &node) {
  const kernel::SvmRaycast cast = emit_raycast(node, "attribute_color");
  node.set("is_hit", cast.is_hit);
  node.set("is_self_hit", cast.is_self_hit);
  node.set("hit_distance", cast.hit_distance);
  node.set("hit_position", cast.hit_position);
  node.set("hit_normal", cast.hit_normal);
  node.set("attribute_color", cast.attribute);
  for (const char *output : {"attribute_fac", "attribute_alpha"}) {
    if (node.is_used(output)) {
      node.set(output, emit_raycast(node, output).attribute.x);
    }
  }
}

} // namespace

std::set<std::string> sampled_attributes(const ShaderGraph &graph) {
  std::set<std::string> names;
  for (const Node &reader : graph.nodes()) {
    for (const std::optional<Link> &link : reader.links) {
      if (!link || graph.nodes()[link->node].type->compile != compile_raycast) {
        continue;
      }
      const Node &node = graph.nodes()[link->node];
      const std::string &output = node.type->outputs[link->output].name;
      if (output.starts_with("attribute")) {
        const std::size_t input = find_socket(node.type->inputs, "attribute").value_or(0);
        names.insert(sampled_name(std::get<std::string>(node.values[input]), output));
      }
    }
  }
  return names;
}

NodeType raycast_node() {
  return {"raycast",
          {vector("position"), vector("direction"), number("length", 1), boolean("only_local"),
           text("attribute")},
          {number("is_hit"), number("is_self_hit"), number("hit_distance"), vector("hit_position"),
           vector("hit_normal"), color("attribute_color"), number("attribute_fac"),
           number("attribute_alpha")},
          compile_raycast,
          "It reads one attribute at its hit, which every mesh of the scene then stores. So it "
          "finds derived ones, such as `generated`, also where Cycles has none. A mesh "
          "whose emission depends on it is not sampled as a light."};
}

} // namespace tandem::scene
