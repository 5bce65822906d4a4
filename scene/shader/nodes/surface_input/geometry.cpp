// Nodes that tell where the shading point is.
#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

#include <fmt/format.h>

namespace tandem::scene {

using namespace socket;

namespace {

// The world as the object that "ob_tfm" places sees it.
SvmVector emit_other_object_position(NodeCompiler &node) {
  const std::vector<float> &given = node.numbers("ob_tfm");
  if (!given.empty() && given.size() != 12) {
    throw util::Error(fmt::format(
        "'ob_tfm' of texture_coordinate has {} numbers, but needs 3 rows of 4", given.size()));
  }
  Matrix placement;
  for (std::size_t i = 0; i < given.size(); i++) {
    placement.rows[i / 4][i % 4] = given[i];
  }
  return emit_matrix(node, placement.inverse().value_or(Matrix::scale({})), emit_position(node));
}

// Alone among the normals, this one follows a bump's step. The vertices' packed normals are too
// coarse for so small a change, so the change is taken from the mesh's own.
SvmVector emit_texture_normal(NodeCompiler &node) {
  const SvmVector normal = emit_coordinate(node, kernel::COORDINATE_OBJECT_NORMAL);
  const Viewpoint shifted = node.viewpoint();
  if (!shifted.is_shifted()) {
    return normal;
  }
  const SvmVector there = emit_unit(node, emit_attribute(node, normal_attribute).value);
  node.move_to({});
  const SvmVector here = emit_unit(node, emit_attribute(node, normal_attribute).value);
  node.move_to(shifted);
  const SvmFloat behind = emit_coordinate(node, kernel::COORDINATE_BACKFACING).x;
  const SvmFloat side = emit_dot(node, {constant(1.0f), behind, {}}, constant(Vector3{1, -2, 0}));
  return emit_scaled(node, emit_scaled(node, here, constant(-1.0f), there), side, normal);
}

void compile_texture_coordinate(NodeCompiler &node) {
  const bool from_instancer = node.flag("from_dupli");
  // Asking for an attribute makes every mesh with this shader store it.
  if (node.is_used("generated")) {
    node.set("generated", from_instancer ? emit_attribute(node, instancer_generated_attribute).value
                                         : emit_generated(node));
  }
  if (node.is_used("UV")) {
    node.set("UV",
             from_instancer ? emit_attribute(node, instancer_uv_attribute).value : emit_uv(node));
  }
  if (node.is_used("normal")) {
    node.set("normal", emit_texture_normal(node));
  }
  node.set("object", node.flag("use_transform") ? emit_other_object_position(node)
                                                : emit_coordinate(node, kernel::COORDINATE_OBJECT));
  node.set("camera", emit_coordinate(node, kernel::COORDINATE_CAMERA));
  node.set("window", emit_coordinate(node, kernel::COORDINATE_WINDOW));
  node.set("reflection", emit_coordinate(node, kernel::COORDINATE_REFLECTION));
}

SvmVector emit_parametric(NodeCompiler &node) {
  const SvmVector weights = emit_coordinate(node, kernel::COORDINATE_PARAMETRIC);
  if (!node.viewpoint().is_shifted()) {
    return weights;
  }
  const kernel::SvmBarycentricStep step = emit_barycentric_step(node);
  const SvmVector along_u = emit_scaled(node, constant(Vector3{-1, 1, 0}), step.u, weights);
  return emit_scaled(node, constant(Vector3{-1, 0, 0}), step.v, along_u);
}

void compile_geometry(NodeCompiler &node) {
  node.set("position", emit_position(node));
  node.set("normal", emit_coordinate(node, kernel::COORDINATE_NORMAL));
  node.set("true_normal", emit_coordinate(node, kernel::COORDINATE_TRUE_NORMAL));
  node.set("incoming", emit_coordinate(node, kernel::COORDINATE_INCOMING));
  node.set("parametric", emit_parametric(node));
  node.set("backfacing", emit_coordinate(node, kernel::COORDINATE_BACKFACING).x);
  if (node.is_used("tangent")) {
    node.set("tangent", node.is_in_volume() ? SvmVector{} : emit_geometry_tangent(node));
  }
  for (const char *name : {pointiness_attribute, island_attribute}) {
    if (node.is_used(name)) {
      node.set(name, emit_attribute(node, name).value.x);
    }
  }
}

void compile_wireframe(NodeCompiler &node) {
  const kernel::SvmBarycentricStep step = emit_barycentric_step(node);
  const kernel::SvmWireframe wireframe = {.in_pixels = node.flag("use_pixel_size") ? 1U : 0U,
                                          .size = node.number("size"),
                                          .shift_u = step.u,
                                          .shift_v = step.v,
                                          .result = new_float};
  node.set("fac", node.emit(wireframe).result);
}

} // namespace

NodeType texture_coordinate_node() {
  return {"texture_coordinate",
          {boolean("from_dupli"), boolean("use_transform"), numbers("ob_tfm")},
          {vector("generated"), vector("normal"), vector("UV"), vector("object"), vector("camera"),
           vector("window"), vector("reflection")},
          compile_texture_coordinate};
}

NodeType geometry_node() {
  return {"geometry",
          {},
          {vector("position"), vector("normal"), vector("tangent"), vector("true_normal"),
           vector("incoming"), vector("parametric"), number("backfacing"), number("pointiness"),
           number("random_per_island")},
          compile_geometry,
          "`pointiness` and `random_per_island` are computed unless the mesh stores them. The "
          "random numbers are then not Blender's."};
}

NodeType wireframe_node() {
  return {"wireframe",
          {boolean("use_pixel_size"), number("size", 0.01f)},
          {number("fac")},
          compile_wireframe,
          "With `use_pixel_size`, shadow rays and light sampling see no lines."};
}

} // namespace tandem::scene
