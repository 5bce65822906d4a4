// Nodes about the object, the camera, and their spaces.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_object_info(NodeCompiler &node) {
  const auto info =
      node.emit(kernel::SvmObjectInfo{new_vector, new_float, new_float, new_float, new_float});
  node.set("location", emit_transform(node, {}, kernel::TRANSFORM_POINT, kernel::SPACE_OBJECT,
                                      kernel::SPACE_WORLD));
  node.set("color", info.color);
  node.set("alpha", info.alpha);
  node.set("object_index", info.object_index);
  node.set("material_index", info.material_index);
  node.set("random", info.random);
}

void compile_camera_info(NodeCompiler &node) {
  // As in Cycles, it does not follow a bump's step.
  node.move_to({});
  const SvmVector position = emit_transform(node, emit_position(node), kernel::TRANSFORM_POINT,
                                            kernel::SPACE_WORLD, kernel::SPACE_CAMERA);
  const SvmVector direction = emit_unit(node, position);
  node.set("view_vector", direction);
  node.set("view_z_depth", position.z);
  node.set("view_distance", emit_dot(node, position, direction));
}

void compile_vector_transform(NodeCompiler &node) {
  node.set("vector", emit_transform(node, node.vector("vector"), node.choice("transform_type"),
                                    node.choice("convert_from"), node.choice("convert_to")));
}

} // namespace

NodeType object_info_node() {
  return {"object_info",
          {},
          {vector("location"), color("color"), number("alpha"), number("object_index"),
           number("material_index"), number("random")},
          compile_object_info};
}

NodeType camera_info_node() {
  return {"camera_info",
          {},
          {vector("view_vector"), number("view_z_depth"), number("view_distance")},
          compile_camera_info};
}

NodeType vector_transform_node() {
  const std::vector<std::string> spaces = {"world", "object", "camera"};
  return {"vector_transform",
          {choice("transform_type", {"vector", "point", "normal"}), choice("convert_from", spaces),
           initially(std::string("object"), choice("convert_to", spaces)), vector("vector")},
          {vector("vector")},
          compile_vector_transform};
}

} // namespace tandem::scene
