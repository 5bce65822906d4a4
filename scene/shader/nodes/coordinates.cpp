// Nodes that tell where the shading point is, and what its mesh stores there.
#include "scene/shader/nodes/coordinates.h"

#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"

namespace tandem::scene {

using namespace socket;

namespace {

kernel::SvmAttribute emit_attribute(NodeCompiler &node, const std::string &name,
                                    kernel::uint off_mesh) {
  return node.emit(kernel::SvmAttribute{.slot = node.attribute_slot(name),
                                        .off_mesh = off_mesh,
                                        .value = new_vector,
                                        .alpha = new_float});
}

void compile_texture_coordinate(NodeCompiler &node) {
  // Asking for an attribute makes every mesh with this shader store it.
  if (node.is_used("generated")) {
    node.set("generated", emit_generated(node));
  }
  if (node.is_used("UV")) {
    node.set("UV", emit_uv(node));
  }
  node.set("normal", emit_coordinate(node, kernel::COORDINATE_OBJECT_NORMAL));
  node.set("object", emit_coordinate(node, kernel::COORDINATE_OBJECT));
  node.set("camera", emit_coordinate(node, kernel::COORDINATE_CAMERA));
  node.set("window", emit_coordinate(node, kernel::COORDINATE_WINDOW));
  node.set("reflection", emit_coordinate(node, kernel::COORDINATE_REFLECTION));
}

void compile_geometry(NodeCompiler &node) {
  node.set("position", emit_position(node));
  node.set("normal", emit_coordinate(node, kernel::COORDINATE_NORMAL));
  node.set("true_normal", emit_coordinate(node, kernel::COORDINATE_TRUE_NORMAL));
  node.set("incoming", emit_coordinate(node, kernel::COORDINATE_INCOMING));
  node.set("parametric", emit_coordinate(node, kernel::COORDINATE_PARAMETRIC));
  node.set("backfacing", emit_coordinate(node, kernel::COORDINATE_BACKFACING).x);
}

void compile_uvmap(NodeCompiler &node) {
  const std::string &name = node.text("attribute");
  node.set("UV",
           name.empty() ? emit_uv(node) : emit_attribute(node, name, kernel::OFF_MESH_ZERO).value);
}

void compile_attribute(NodeCompiler &node) {
  const std::string &name = node.text("attribute");
  const auto attribute =
      emit_attribute(node, name == "uv" ? uv_attribute : name, kernel::OFF_MESH_ZERO);
  const kernel::SvmDot mean = {attribute.value, constant(kernel::splat3(1.0f / 3)), new_float};
  node.set("color", attribute.value);
  node.set("vector", attribute.value);
  node.set("fac", node.emit(mean).result);
  node.set("alpha", attribute.alpha);
}

} // namespace

SvmVector emit_coordinate(NodeCompiler &node, kernel::uint kind) {
  return node.emit(kernel::SvmCoordinate{.kind = kind, .result = new_vector}).result;
}

SvmVector emit_position(NodeCompiler &node) {
  return emit_coordinate(node, kernel::COORDINATE_POSITION);
}

SvmVector emit_generated(NodeCompiler &node) {
  return emit_attribute(node, generated_attribute, kernel::OFF_MESH_OBJECT_POSITION).value;
}

SvmVector emit_uv(NodeCompiler &node) {
  return emit_attribute(node, uv_attribute, kernel::OFF_MESH_UV).value;
}

SvmVector texture_vector(NodeCompiler &node, SvmVector (*fallback)(NodeCompiler &)) {
  return node.is_linked("vector") ? node.vector("vector") : fallback(node);
}

std::vector<Socket> texture_inputs(std::vector<Socket> own) {
  return own;
}

SvmVector closure_normal(NodeCompiler &node, std::string_view input) {
  return node.is_linked(input) ? node.vector(input) : SvmVector{};
}

SvmVector closure_tangent(NodeCompiler &node) {
  return node.vector("tangent");
}

NodeType texture_coordinate_node() {
  return {"texture_coordinate",
          {unsupported(boolean("from_dupli")), unsupported(boolean("use_transform")),
           dormant(text("ob_tfm"))},
          {vector("generated"), vector("normal"), vector("UV"), vector("object"), vector("camera"),
           vector("window"), vector("reflection")},
          compile_texture_coordinate};
}

NodeType geometry_node() {
  return {"geometry",
          {},
          {vector("position"), vector("normal"), unsupported(vector("tangent")),
           vector("true_normal"), vector("incoming"), vector("parametric"), number("backfacing"),
           unsupported(number("pointiness")), unsupported(number("random_per_island"))},
          compile_geometry};
}

NodeType uvmap_node() {
  return {"uvmap",
          {text("attribute"), unsupported(boolean("from_dupli"))},
          {vector("UV")},
          compile_uvmap};
}

NodeType attribute_node() {
  return {"attribute",
          {text("attribute")},
          {color("color"), vector("vector"), number("fac"), number("alpha")},
          compile_attribute};
}

} // namespace tandem::scene
