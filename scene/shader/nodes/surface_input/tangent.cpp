// Tangents, and normal maps.
#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

// In object space, with the bitangent's sign as its alpha.
kernel::SvmAttribute emit_uv_tangent(NodeCompiler &node, const std::string &prefix = {}) {
  const std::string &name = node.text("attribute");
  return emit_attribute(node, prefix + (name.empty() ? uv_attribute : name) + tangent_suffix);
}

// As in Cycles, tangents do not follow a bump's step.
void stay_at_shading_point(NodeCompiler &node) {
  node.move_to({.normal = node.viewpoint().normal});
}

void compile_tangent(NodeCompiler &node) {
  stay_at_shading_point(node);
  node.set("tangent", node.text("direction_type") == "radial"
                          ? emit_radial_tangent(node, node.choice("axis"))
                          : emit_surface_tangent(node, emit_uv_tangent(node).value));
}

// From a colour between 0 and 1 to a direction.
SvmVector decode_normal(NodeCompiler &node) {
  const float blender = node.text("space").starts_with("blender") ? -1 : 1;
  const float green = node.text("convention") == "directx" ? -1 : 1;
  const Matrix decode = Matrix::scale(Vector3{1, blender * green, blender} * 2.0f) *
                        Matrix::translation(kernel::splat3(-0.5f));
  return emit_matrix(node, decode, node.vector("color"));
}

void compile_normal_map(NodeCompiler &node) {
  SvmVector mapped = decode_normal(node);
  SvmFloat strength = node.number("strength");
  stay_at_shading_point(node);
  if (node.text("space") == "tangent") {
    const std::string prefix(
        node.is_displaced() && node.text("base") == "original" ? undisplaced_prefix : "");
    const kernel::SvmAttribute tangent = emit_uv_tangent(node, prefix);
    const kernel::SvmTangentSpace frame = {
        .vector = mapped,
        .strength = strength,
        .normal = emit_attribute(node, prefix + normal_attribute).value,
        .tangent = tangent.value,
        .sign = tangent.alpha,
        .result = new_vector};
    mapped = node.emit(frame).result;
    strength = constant(1.0f);
  }
  if (!node.text("space").ends_with("world")) {
    mapped = emit_transform(node, mapped, kernel::TRANSFORM_NORMAL, kernel::SPACE_OBJECT,
                            kernel::SPACE_WORLD);
  }
  const kernel::SvmMappedNormal turn = {node.viewpoint().normal, mapped, strength, new_vector};
  node.set("normal", node.emit(turn).result);
}

} // namespace

NodeType tangent_node() {
  return {"tangent",
          {choice("direction_type", {"radial", "uv_map"}), choice("axis", {"x", "y", "z"}),
           text("attribute")},
          {vector("tangent")},
          compile_tangent};
}

NodeType normal_map_node() {
  return {"normal_map",
          {choice("space", {"tangent", "object", "world", "blender_object", "blender_world"}),
           choice("convention", {"opengl", "directx"}), choice("base", {"original", "displaced"}),
           text("attribute"), number("strength", 1), color("color", Vector3{0.5f, 0.5f, 1})},
          {vector("normal")},
          compile_normal_map};
}

} // namespace tandem::scene
