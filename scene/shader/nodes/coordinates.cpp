#include "scene/shader/nodes/coordinates.h"

#include "scene/model/mesh.h"

namespace tandem::scene {

using kernel::uint;

namespace {

bool moves_with_position(uint kind) {
  return kind == kernel::COORDINATE_POSITION || kind == kernel::COORDINATE_OBJECT ||
         kind == kernel::COORDINATE_CAMERA || kind == kernel::COORDINATE_WINDOW;
}

bool turns_with_normal(uint kind) {
  return kind == kernel::COORDINATE_OBJECT_NORMAL || kind == kernel::COORDINATE_REFLECTION;
}

// From the shading point to the place at which the viewpoint's positions are. As in Cycles, a step
// from the undisplaced point still goes along the displaced surface.
SvmVector emit_offset(NodeCompiler &node) {
  const Viewpoint viewpoint = node.viewpoint();
  const SvmVector step = emit_step(node);
  if (viewpoint.is_undisplaced == 0) {
    return step;
  }
  node.move_to({});
  const SvmVector back =
      emit_scaled(node, emit_position(node), constant(-1.0f), emit_undisplaced_position(node));
  node.move_to(viewpoint);
  return emit_scaled(node, back, constant(1.0f), step);
}

} // namespace

SvmVector emit_step(NodeCompiler &node) {
  const Viewpoint &viewpoint = node.viewpoint();
  return viewpoint.is_shifted()
             ? node.emit(kernel::SvmStep{viewpoint.x, viewpoint.y, new_vector}).step
             : SvmVector{};
}

kernel::SvmBarycentricStep emit_barycentric_step(NodeCompiler &node) {
  return node.viewpoint().is_shifted()
             ? node.emit(kernel::SvmBarycentricStep{emit_step(node), new_float, new_float})
             : kernel::SvmBarycentricStep{};
}

SvmVector emit_coordinate(NodeCompiler &node, uint kind) {
  const SvmVector normal = node.viewpoint().normal;
  if (kind == kernel::COORDINATE_NORMAL && node.viewpoint().has_normal()) {
    return normal;
  }
  const kernel::SvmCoordinate coordinate = {
      .kind = kind,
      .step = moves_with_position(kind) ? emit_offset(node) : SvmVector{},
      .normal = turns_with_normal(kind) ? normal : SvmVector{},
      .result = new_vector};
  return node.emit(coordinate).result;
}

kernel::SvmAttribute emit_attribute(NodeCompiler &node, const std::string &name, uint off_mesh) {
  const kernel::SvmBarycentricStep step = emit_barycentric_step(node);
  return node.emit(kernel::SvmAttribute{.slot = node.attribute_slot(name),
                                        .off_mesh = off_mesh,
                                        .shift_u = step.u,
                                        .shift_v = step.v,
                                        .value = new_vector,
                                        .alpha = new_float});
}

SvmVector emit_position(NodeCompiler &node) {
  return emit_coordinate(node, kernel::COORDINATE_POSITION);
}

SvmVector emit_undisplaced_position(NodeCompiler &node) {
  const SvmVector stored =
      emit_attribute(node, undisplaced_attribute, kernel::OFF_MESH_OBJECT_POSITION).value;
  return emit_transform(node, stored, kernel::TRANSFORM_POINT, kernel::SPACE_OBJECT,
                        kernel::SPACE_WORLD);
}

SvmVector emit_generated(NodeCompiler &node) {
  if (node.is_in_volume()) {
    const kernel::SvmMapping mapping = {
        .kind = kernel::MAPPING_POINT,
        .vector = emit_coordinate(node, kernel::COORDINATE_OBJECT),
        .location = emit_attribute(node, generated_offset_attribute).value,
        .scale = emit_attribute(node, generated_scale_attribute, kernel::OFF_MESH_ONE).value,
        .x = constant(Vector3{1, 0, 0}),
        .y = constant(Vector3{0, 1, 0}),
        .z = constant(Vector3{0, 0, 1}),
        .result = new_vector};
    return node.emit(mapping).result;
  }
  return emit_attribute(node, generated_attribute, kernel::OFF_MESH_OBJECT_POSITION).value;
}

SvmVector emit_uv(NodeCompiler &node) {
  return emit_attribute(node, uv_attribute, kernel::OFF_MESH_UV).value;
}

SvmVector emit_radial_tangent(NodeCompiler &node, uint axis) {
  // A quarter turn about the middle of the unit cube.
  const std::size_t first = axis == 0 ? 1 : 0;
  const std::size_t second = axis == 2 ? 1 : 2;
  Matrix turn = Matrix::scale({});
  turn.rows[first][second] = -1;
  turn.rows[second][first] = 1;
  const Matrix around_middle = turn * Matrix::translation(kernel::splat3(-0.5f));
  return emit_surface_tangent(node, emit_matrix(node, around_middle, emit_generated(node)));
}

SvmVector emit_geometry_tangent(NodeCompiler &node) {
  const kernel::SvmCore curve = emit_core(node, kernel::PRIMITIVE_SEGMENT);
  const SvmVector radial = emit_radial_tangent(node, 2);
  const SvmVector difference = emit_scaled(node, radial, constant(-1.0f), curve.tangent);
  return emit_scaled(node, difference, curve.is_on_it, radial);
}

kernel::SvmCore emit_core(NodeCompiler &node, uint kind) {
  return node.emit(kernel::SvmCore{kind, new_float, new_vector, new_float, new_vector});
}

// Cycles transforms it as a normal, which matters under an uneven scale.
SvmVector emit_surface_tangent(NodeCompiler &node, SvmVector direction) {
  const SvmVector in_world = emit_transform(node, direction, kernel::TRANSFORM_NORMAL,
                                            kernel::SPACE_OBJECT, kernel::SPACE_WORLD);
  const SvmVector normal = emit_coordinate(node, kernel::COORDINATE_NORMAL);
  return node.emit(kernel::SvmOrthonormal{in_world, normal, new_vector}).result;
}

SvmVector emit_transform(NodeCompiler &node, SvmVector vector, uint kind, uint from, uint to) {
  if (from != to && from != kernel::SPACE_WORLD) {
    vector = node.emit(kernel::SvmTransform{from, 1, kind, vector, new_vector}).result;
  }
  if (from != to && to != kernel::SPACE_WORLD) {
    vector = node.emit(kernel::SvmTransform{to, 0, kind, vector, new_vector}).result;
  }
  return vector;
}

SvmVector emit_matrix(NodeCompiler &node, const Matrix &matrix, SvmVector vector, uint kind) {
  const kernel::SvmMapping mapping = {.kind = kind,
                                      .vector = vector,
                                      .location = constant(matrix.column(3)),
                                      .scale = constant(kernel::splat3(1)),
                                      .x = constant(matrix.column(0)),
                                      .y = constant(matrix.column(1)),
                                      .z = constant(matrix.column(2)),
                                      .result = new_vector};
  return node.emit(mapping).result;
}

SvmVector emit_scaled(NodeCompiler &node, SvmVector vector, SvmFloat factor, SvmVector offset) {
  const kernel::SvmMapping mapping = {.kind = kernel::MAPPING_POINT,
                                      .vector = {factor, {}, {}},
                                      .location = offset,
                                      .scale = constant(kernel::splat3(1)),
                                      .x = vector,
                                      .result = new_vector};
  return node.emit(mapping).result;
}

SvmVector emit_unit(NodeCompiler &node, SvmVector vector) {
  return node.emit(kernel::SvmOrthonormal{vector, {}, new_vector}).result;
}

SvmVector input_normal(NodeCompiler &node) {
  return node.is_linked("normal") ? node.vector("normal")
                                  : emit_coordinate(node, kernel::COORDINATE_NORMAL);
}

SvmVector closure_normal(NodeCompiler &node, std::string_view input) {
  return node.is_linked(input) ? node.vector(input) : node.viewpoint().normal;
}

SvmVector closure_tangent(NodeCompiler &node) {
  return node.is_linked("tangent") ? node.vector("tangent") : emit_geometry_tangent(node);
}

} // namespace tandem::scene
