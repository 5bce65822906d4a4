// What curves and points say of themselves. All is zero on anything else.
#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

void set_from_attribute(NodeCompiler &node, const char *output, const char *attribute) {
  if (node.is_used(output)) {
    node.set(output, emit_attribute(node, attribute).value.x);
  }
}

void compile_hair_info(NodeCompiler &node) {
  const kernel::SvmCore core = emit_core(node, kernel::PRIMITIVE_SEGMENT);
  node.set("is_strand", core.is_on_it);
  node.set("thickness", emit_dot(node, {core.radius, {}, {}}, constant(Vector3{2, 0, 0})));
  const SvmVector incoming = emit_coordinate(node, kernel::COORDINATE_INCOMING);
  const SvmVector across =
      node.emit(kernel::SvmOrthonormal{incoming, core.tangent, new_vector}).result;
  node.set("tangent_normal", emit_scaled(node, across, core.is_on_it));
  set_from_attribute(node, "intercept", intercept_attribute);
  set_from_attribute(node, "size", length_attribute);
  set_from_attribute(node, "index", curve_random_attribute);
}

void compile_point_info(NodeCompiler &node) {
  const kernel::SvmCore core = emit_core(node, kernel::PRIMITIVE_POINT);
  node.set("position", core.center);
  node.set("radius", core.radius);
  set_from_attribute(node, "random", point_random_attribute);
}

} // namespace

NodeType hair_info_node() {
  return {"hair_info",
          {},
          {number("is_strand"), number("intercept"), number("size"), number("thickness"),
           vector("tangent_normal"), number("index")},
          compile_hair_info,
          "`size` is Blender's Length, and `index` its Random."};
}

NodeType point_info_node() {
  return {"point_info",
          {},
          {vector("position"), number("radius"), number("random")},
          compile_point_info};
}

} // namespace tandem::scene
