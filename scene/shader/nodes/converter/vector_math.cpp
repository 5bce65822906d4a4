// Nodes that work on vectors.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"

namespace tandem::scene {

using namespace socket;
using kernel::uint;

SvmVector emit_vector_math(NodeCompiler &node, uint operation, SvmVector a, SvmVector b,
                           SvmVector c, SvmFloat scalar) {
  return node.emit(kernel::SvmVectorMath{operation, a, b, c, scalar, new_vector}).result;
}

SvmFloat emit_dot(NodeCompiler &node, SvmVector a, SvmVector b) {
  return node.emit(kernel::SvmDot{a, b, new_float}).result;
}

SvmFloat emit_length(NodeCompiler &node, SvmVector vector) {
  return emit_math(node, kernel::MATH_SQRT, emit_dot(node, vector, vector));
}

namespace {

template <uint operation> void by_component(NodeCompiler &node) {
  const SvmVector a = node.vector("vector1");
  const SvmVector b = operands_of(operation) > 1 ? node.vector("vector2") : SvmVector{};
  const SvmVector c = operands_of(operation) > 2 ? node.vector("vector3") : SvmVector{};
  node.set("vector", emit_math(node, operation, a, b, c));
}

template <uint operation> void as_a_whole(NodeCompiler &node) {
  const SvmVector a = node.vector("vector1");
  const SvmVector b = operation != kernel::VECTOR_NORMALIZE ? node.vector("vector2") : SvmVector{};
  const SvmVector c =
      operation == kernel::VECTOR_FACE_FORWARD ? node.vector("vector3") : SvmVector{};
  const SvmFloat scalar = operation == kernel::VECTOR_REFRACT ? node.number("scale") : SvmFloat{};
  node.set("vector", emit_vector_math(node, operation, a, b, c, scalar));
}

void compile_dot_product(NodeCompiler &node) {
  const SvmVector a = node.vector("vector1");
  node.set("value", emit_dot(node, a, node.vector("vector2")));
}

void compile_distance(NodeCompiler &node) {
  const SvmVector a = node.vector("vector1");
  const SvmVector apart = emit_math(node, kernel::MATH_SUBTRACT, a, node.vector("vector2"));
  node.set("value", emit_length(node, apart));
}

void compile_length(NodeCompiler &node) {
  node.set("value", emit_length(node, node.vector("vector1")));
}

void compile_scale(NodeCompiler &node) {
  const SvmVector a = node.vector("vector1");
  node.set("vector", emit_math(node, kernel::MATH_MULTIPLY, a, repeated(node.number("scale"))));
}

struct VectorMode {
  const char *name;
  void (*compile)(NodeCompiler &);
};

constexpr VectorMode vector_modes[] = {
    {"add", by_component<kernel::MATH_ADD>},
    {"subtract", by_component<kernel::MATH_SUBTRACT>},
    {"multiply", by_component<kernel::MATH_MULTIPLY>},
    {"divide", by_component<kernel::MATH_DIVIDE>},
    {"cross_product", as_a_whole<kernel::VECTOR_CROSS>},
    {"project", as_a_whole<kernel::VECTOR_PROJECT>},
    {"reflect", as_a_whole<kernel::VECTOR_REFLECT>},
    {"refract", as_a_whole<kernel::VECTOR_REFRACT>},
    {"faceforward", as_a_whole<kernel::VECTOR_FACE_FORWARD>},
    {"multiply_add", by_component<kernel::MATH_MULTIPLY_ADD>},
    {"dot_product", compile_dot_product},
    {"distance", compile_distance},
    {"length", compile_length},
    {"scale", compile_scale},
    {"normalize", as_a_whole<kernel::VECTOR_NORMALIZE>},
    {"snap", by_component<kernel::MATH_SNAP>},
    {"round", by_component<kernel::MATH_ROUND>},
    {"floor", by_component<kernel::MATH_FLOOR>},
    {"ceil", by_component<kernel::MATH_CEIL>},
    {"modulo", by_component<kernel::MATH_MODULO>},
    {"wrap", by_component<kernel::MATH_WRAP>},
    {"fraction", by_component<kernel::MATH_FRACTION>},
    {"absolute", by_component<kernel::MATH_ABSOLUTE>},
    {"power", by_component<kernel::MATH_POWER>},
    {"sign", by_component<kernel::MATH_SIGN>},
    {"minimum", by_component<kernel::MATH_MINIMUM>},
    {"maximum", by_component<kernel::MATH_MAXIMUM>},
    {"sine", by_component<kernel::MATH_SINE>},
    {"cosine", by_component<kernel::MATH_COSINE>},
    {"tangent", by_component<kernel::MATH_TANGENT>},
};

SvmVector emit_euler_turn(NodeCompiler &node, SvmVector arm) {
  const auto axes = node.emit(
      kernel::SvmEulerRotation{node.vector("rotation"), new_vector, new_vector, new_vector});
  const kernel::SvmMapping turn = {.kind = node.flag("invert") ? kernel::MAPPING_TEXTURE
                                                               : kernel::MAPPING_VECTOR,
                                   .vector = arm,
                                   .scale = constant(kernel::splat3(1)),
                                   .x = axes.x,
                                   .y = axes.y,
                                   .z = axes.z,
                                   .result = new_vector};
  return node.emit(turn).result;
}

SvmVector emit_axis_turn(NodeCompiler &node, SvmVector arm) {
  const std::string &type = node.text("rotate_type");
  const auto if_named = [&](const char *name) { return constant(type == name ? 1.0f : 0.0f); };
  const SvmVector axis =
      type == "axis" ? node.vector("axis")
                     : SvmVector{if_named("x_axis"), if_named("y_axis"), if_named("z_axis")};
  const SvmFloat sign = constant(node.flag("invert") ? -1.0f : 1.0f);
  const SvmFloat angle = emit_math(node, kernel::MATH_MULTIPLY, node.number("angle"), sign);
  return emit_vector_math(node, kernel::VECTOR_ROTATE, arm, axis, {}, angle);
}

void compile_rotate(NodeCompiler &node) {
  const SvmVector centre = node.vector("center");
  const SvmVector arm = emit_math(node, kernel::MATH_SUBTRACT, node.vector("vector"), centre);
  const bool is_euler = node.text("rotate_type") == "euler_xyz";
  const SvmVector turned = is_euler ? emit_euler_turn(node, arm) : emit_axis_turn(node, arm);
  node.set("vector", emit_math(node, kernel::MATH_ADD, turned, centre));
}

void compile_normal(NodeCompiler &node) {
  const SvmVector own = emit_vector_math(node, kernel::VECTOR_NORMALIZE, node.vector("direction"));
  const SvmVector given = emit_vector_math(node, kernel::VECTOR_NORMALIZE, node.vector("normal"));
  node.set("normal", own);
  node.set("dot", emit_dot(node, own, given));
}

void compile_combine_xyz(NodeCompiler &node) {
  node.set("vector", SvmVector{node.number("x"), node.number("y"), node.number("z")});
}

void compile_separate_xyz(NodeCompiler &node) {
  const SvmVector whole = node.vector("vector");
  node.set("x", whole.x);
  node.set("y", whole.y);
  node.set("z", whole.z);
}

} // namespace

NodeType vector_math_node() {
  return {"vector_math",
          {choice("math_type", names_of(vector_modes)), vector("vector1"), vector("vector2"),
           vector("vector3"), number("scale", 1)},
          {number("value"), vector("vector")},
          [](NodeCompiler &node) { vector_modes[node.choice("math_type")].compile(node); }};
}

NodeType vector_rotate_node() {
  return {"vector_rotate",
          {choice("rotate_type", {"axis", "x_axis", "y_axis", "z_axis", "euler_xyz"}),
           boolean("invert"), vector("vector"), vector("rotation"), vector("center"),
           vector("axis", kernel::float3{0, 0, 1}), number("angle")},
          {vector("vector")},
          compile_rotate};
}

NodeType normal_node() {
  return {"normal",
          {unlinkable(vector("direction")), vector("normal")},
          {vector("normal"), number("dot")},
          compile_normal};
}

NodeType combine_xyz_node() {
  return {"combine_xyz",
          {number("x"), number("y"), number("z")},
          {vector("vector")},
          compile_combine_xyz};
}

NodeType separate_xyz_node() {
  return {"separate_xyz",
          {vector("vector")},
          {number("x"), number("y"), number("z")},
          compile_separate_xyz};
}

} // namespace tandem::scene
