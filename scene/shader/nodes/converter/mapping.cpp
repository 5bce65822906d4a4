#include "scene/shader/node_compiler.h"
#include "scene/shader/node_list.h"

namespace tandem::scene {

using namespace socket;

namespace {

void compile_mapping(NodeCompiler &node) {
  const auto rotation = node.emit(kernel::SvmEulerRotation{
      .angles = node.vector("rotation"), .x = new_vector, .y = new_vector, .z = new_vector});
  const auto mapping = node.emit(kernel::SvmMapping{.kind = node.choice("mapping_type"),
                                                    .vector = node.vector("vector"),
                                                    .location = node.vector("location"),
                                                    .scale = node.vector("scale"),
                                                    .x = rotation.x,
                                                    .y = rotation.y,
                                                    .z = rotation.z,
                                                    .result = new_vector});
  node.set("vector", mapping.result);
}

} // namespace

NodeType mapping_node() {
  return {"mapping",
          {choice("mapping_type", {"point", "texture", "vector", "normal"}), vector("vector"),
           vector("location"), vector("rotation"), vector("scale", 1)},
          {vector("vector")},
          compile_mapping};
}

} // namespace tandem::scene
