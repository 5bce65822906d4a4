// Nodes that read what a mesh stores.
#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_uvmap(NodeCompiler &node) {
  const std::string name =
      node.flag("from_dupli") ? instancer_uv_attribute : node.text("attribute");
  node.set("UV", name.empty() ? emit_uv(node) : emit_attribute(node, name).value);
}

void compile_attribute(NodeCompiler &node) {
  std::string name = node.text("attribute");
  if (name == "uv") {
    name = uv_attribute;
  } else if (name == "tangent") {
    name = std::string(uv_attribute) + tangent_suffix;
  }
  // In Cycles, only the Texture Coordinate node finds them in a volume.
  const bool is_generated = name == generated_attribute && !node.is_in_volume();
  const kernel::uint off_mesh = is_generated ? kernel::OFF_MESH_OBJECT_POSITION
                                : name == uv_attribute && !node.is_in_volume()
                                    ? kernel::OFF_MESH_UV
                                    : kernel::OFF_MESH_ZERO;
  if (node.is_used("color") || node.is_used("vector")) {
    const SvmVector value = emit_attribute(node, name, off_mesh).value;
    node.set("color", value);
    node.set("vector", value);
  }
  // What the last two are depends on the attribute's width, which each mesh decides for itself.
  if (node.is_used("fac")) {
    node.set("fac", is_generated
                        ? emit_dot(node, emit_generated(node), constant(kernel::splat3(1.0f / 3)))
                        : emit_attribute(node, name + factor_suffix).value.x);
  }
  if (node.is_used("alpha")) {
    node.set("alpha", emit_attribute(node, name + alpha_suffix, kernel::OFF_MESH_ONE).value.x);
  }
}

void compile_vertex_color(NodeCompiler &node) {
  const std::string &name = node.text("layer_name");
  const auto attribute = emit_attribute(node, name.empty() ? color_attribute : name);
  node.set("color", attribute.value);
  node.set("alpha", attribute.alpha);
}

std::vector<Socket> particle_outputs() {
  return {number("index"),    number("random"),   number("age"),
          number("lifetime"), vector("location"), vector("rotation"),
          number("size"),     vector("velocity"), vector("angular_velocity")};
}

void compile_particle_info(NodeCompiler &node) {
  for (const Socket &output : particle_outputs()) {
    if (node.is_used(output.name)) {
      node.set(output.name, emit_attribute(node, "particle_" + output.name).value);
    }
  }
}

void compile_volume_info(NodeCompiler &node) {
  if (node.is_used("color")) {
    node.set("color", emit_attribute(node, "color").value);
  }
  for (const std::string name : {"density", "flame", "temperature"}) {
    if (node.is_used(name)) {
      node.set(name, emit_attribute(node, name + factor_suffix).value.x);
    }
  }
}

} // namespace

NodeType volume_info_node() {
  return {"volume_info",
          {},
          {color("color"), number("density"), number("flame"), number("temperature")},
          compile_volume_info,
          "Each output is the grid of its name."};
}

NodeType particle_info_node() {
  return {"particle_info",
          {},
          particle_outputs(),
          compile_particle_info,
          "Each output is an attribute of the object or the instance, such as `particle_age`."};
}

NodeType uvmap_node() {
  return {"uvmap", {text("attribute"), boolean("from_dupli")}, {vector("UV")}, compile_uvmap};
}

NodeType attribute_node() {
  return {"attribute",
          {text("attribute")},
          {color("color"), vector("vector"), number("fac"), number("alpha")},
          compile_attribute,
          "It reads the attributes of the mesh, the instance and the object, and `uv`, "
          "`generated`, `undisplaced`, `N`, `tangent`, "
          "`NAME.tangent`, `vertex_color`, `pointiness` and `random_per_island`. In a volume "
          "it reads grids and constant ones; on a lamp, only constant ones."};
}

NodeType vertex_color_node() {
  return {"vertex_color",
          {text("layer_name")},
          {color("color"), number("alpha")},
          compile_vertex_color,
          "With no name, it reads the mesh's first attribute of four numbers."};
}

} // namespace tandem::scene
