// Bump and displacement. The height's nodes are compiled three times: for the shading
// point, and for two points a step away.
#include "scene/shader/nodes/surface_input/bump.h"

#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;

namespace {

// In footprints.
constexpr float default_filter_width = 0.1f;

SvmFloat emit_sum(NodeCompiler &node, SvmFloat a, SvmFloat b) {
  return constant_value(a) == 0.0f ? b : emit_dot(node, {a, b, {}}, constant(kernel::splat3(1)));
}

SvmFloat emit_product(NodeCompiler &node, SvmFloat a, SvmFloat b) {
  return emit_dot(node, {a, {}, {}}, {b, {}, {}});
}

// Fills in the steps and the heights. A bump within a height steps on from where it is.
template <class Height>
kernel::SvmBump sample_heights(NodeCompiler &node, SvmFloat width, Height height) {
  const Viewpoint middle = node.viewpoint();
  kernel::SvmBump bump = {.step_x = node.emit(kernel::SvmStep{width, {}, new_vector}).step,
                          .step_y = node.emit(kernel::SvmStep{{}, width, new_vector}).step,
                          .height = height(),
                          .result = new_vector};
  const auto look_from = [&](SvmFloat x, SvmFloat y, SvmVector &step) {
    if (middle.is_undisplaced != 0) {
      node.move_to(middle);
      const SvmVector start = emit_undisplaced_position(node);
      node.move_to({x, y, middle.normal, middle.is_undisplaced});
      step = emit_scaled(node, start, constant(-1.0f), emit_undisplaced_position(node));
    }
    node.move_to({x, y, middle.normal, middle.is_undisplaced});
    return height();
  };
  bump.height_x = look_from(emit_sum(node, middle.x, width), middle.y, bump.step_x);
  bump.height_y = look_from(middle.x, emit_sum(node, middle.y, width), bump.step_y);
  node.move_to(middle);
  return bump;
}

SvmVector emit_bump_in_space(NodeCompiler &node, kernel::SvmBump bump, kernel::uint space) {
  const auto inwards = [&](SvmVector vector, kernel::uint kind) {
    return emit_transform(node, vector, kind, kernel::SPACE_WORLD, space);
  };
  bump.normal = inwards(bump.normal, kernel::TRANSFORM_NORMAL);
  bump.step_x = inwards(bump.step_x, kernel::TRANSFORM_VECTOR);
  bump.step_y = inwards(bump.step_y, kernel::TRANSFORM_VECTOR);
  return emit_transform(node, node.emit(bump).result, kernel::TRANSFORM_NORMAL, space,
                        kernel::SPACE_WORLD);
}

void compile_bump(NodeCompiler &node) {
  const SvmVector normal = input_normal(node);
  const SvmFloat strength = node.number("strength");
  if (!node.is_linked("height") || constant_value(strength) == 0.0f) {
    node.set("normal", normal);
    return;
  }
  kernel::SvmBump bump =
      sample_heights(node, node.number("filter_width"), [&] { return node.number("height"); });
  const SvmFloat distance = node.number("distance");
  bump.normal = normal;
  bump.distance = node.flag("invert") ? emit_product(node, distance, constant(-1.0f)) : distance;
  bump.strength = strength;
  const bool in_object = node.flag("use_object_space");
  node.set("normal",
           emit_bump_in_space(node, bump, in_object ? kernel::SPACE_OBJECT : kernel::SPACE_WORLD));
}

void compile_displacement(NodeCompiler &node) {
  const kernel::uint space =
      node.text("space") == "object" ? kernel::SPACE_OBJECT : kernel::SPACE_WORLD;
  const SvmVector normal = emit_transform(node, input_normal(node), kernel::TRANSFORM_NORMAL,
                                          kernel::SPACE_WORLD, space);
  const SvmVector direction =
      emit_transform(node, normal, kernel::TRANSFORM_VECTOR, space, kernel::SPACE_WORLD);
  const SvmFloat scale = node.number("scale");
  const SvmFloat length = emit_dot(node, {node.number("height"), node.number("midlevel"), {}},
                                   {scale, emit_product(node, scale, constant(-1.0f)), {}});
  node.set("displacement", emit_scaled(node, direction, length));
}

// In tangent space, Y is along the normal.
SvmVector from_tangent_space(NodeCompiler &node, SvmVector offset) {
  const std::string &name = node.text("attribute");
  const SvmVector normal = emit_coordinate(node, kernel::COORDINATE_OBJECT_NORMAL);
  // As in Cycles, the frame does not follow a bump's step.
  node.move_to({});
  const auto tangent =
      emit_attribute(node, std::string(node.is_displaced() ? undisplaced_prefix : "") +
                               (name.empty() ? uv_attribute : name) + tangent_suffix);
  const kernel::SvmTangentSpace along_surface = {.vector = {offset.x, offset.z, {}},
                                                 .strength = constant(1.0f),
                                                 .normal = normal,
                                                 .tangent = tangent.value,
                                                 .sign = tangent.alpha,
                                                 .result = new_vector};
  return emit_scaled(node, normal, offset.y, node.emit(along_surface).result);
}

void compile_vector_displacement(NodeCompiler &node) {
  const SvmVector centred = emit_scaled(node, constant(kernel::splat3(-1)), node.number("midlevel"),
                                        node.vector("vector"));
  SvmVector offset = emit_scaled(node, centred, node.number("scale"));
  if (node.text("space") == "tangent") {
    offset = from_tangent_space(node, offset);
  }
  const kernel::uint space =
      node.text("space") == "world" ? kernel::SPACE_WORLD : kernel::SPACE_OBJECT;
  node.set("displacement",
           emit_transform(node, offset, kernel::TRANSFORM_VECTOR, space, kernel::SPACE_WORLD));
}

void compile_set_normal(NodeCompiler &node) {
  node.set("normal", node.vector("direction"));
}

// Bump on top of true displacement starts from the surface as it was, or it would count twice.
void move_to_undisplaced(NodeCompiler &node) {
  const SvmVector stored =
      emit_attribute(node, std::string(undisplaced_prefix) + normal_attribute).value;
  const SvmVector normal = emit_transform(node, stored, kernel::TRANSFORM_NORMAL,
                                          kernel::SPACE_OBJECT, kernel::SPACE_WORLD);
  const SvmFloat behind = emit_coordinate(node, kernel::COORDINATE_BACKFACING).x;
  const SvmFloat side = emit_dot(node, {constant(1.0f), behind, {}}, constant(Vector3{1, -2, 0}));
  node.move_to({.normal = emit_scaled(node, normal, side), .is_undisplaced = 1});
}

} // namespace

void apply_output_normal(NodeCompiler &output, bool with_bump) {
  if (output.is_linked("normal")) {
    // Coordinates heed another normal only with this feature, and a constant one needs no other.
    output.require(kernel::FEATURE_SURFACE_NODES);
    output.move_to({.normal = emit_unit(output, output.vector("normal"))});
  }
  if (with_bump && output.is_linked("displacement")) {
    if (output.is_displaced()) {
      move_to_undisplaced(output);
    }
    const SvmVector normal = emit_coordinate(output, kernel::COORDINATE_NORMAL);
    kernel::SvmBump bump = sample_heights(output, constant(default_filter_width), [&] {
      return emit_dot(output, output.vector("displacement"), normal);
    });
    bump.normal = normal;
    bump.distance = constant(1.0f);
    bump.strength = constant(1.0f);
    const kernel::uint space = output.is_displaced() ? kernel::SPACE_OBJECT : kernel::SPACE_WORLD;
    output.move_to({.normal = emit_bump_in_space(output, bump, space)});
  }
}

NodeType bump_node() {
  return {"bump",
          {boolean("invert"), boolean("use_object_space"), number("height", 1),
           unsupported(number("sample_center")), unsupported(number("sample_x")),
           unsupported(number("sample_y")), vector("normal"), number("strength", 1),
           number("distance", 0.1f), number("filter_width", default_filter_width)},
          {vector("normal")},
          compile_bump,
          "The three sample inputs, which Cycles links for itself, are ignored."};
}

NodeType displacement_node() {
  return {"displacement",
          {choice("space", {"object", "world"}), number("height"), number("midlevel", 0.5f),
           number("scale", 1), vector("normal")},
          {vector("displacement")},
          compile_displacement};
}

NodeType vector_displacement_node() {
  return {"vector_displacement",
          {choice("space", {"tangent", "object", "world"}), text("attribute"), color("vector"),
           number("midlevel"), number("scale", 1)},
          {vector("displacement")},
          compile_vector_displacement};
}

NodeType set_normal_node() {
  return {"set_normal",
          {vector("direction")},
          {vector("normal")},
          compile_set_normal,
          "It changes the normal of other nodes only when linked to the output's `normal`."};
}

} // namespace tandem::scene
