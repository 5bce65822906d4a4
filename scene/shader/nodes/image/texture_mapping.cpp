// The tex_mapping attributes, which every texture node has.
#include "scene/shader/nodes/coordinates.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {

using namespace socket;

namespace {

Vector3 setting(const NodeCompiler &node, std::string_view name) {
  return std::get<Vector3>(node.value(name));
}

SvmVector pick_axes(const NodeCompiler &node, SvmVector vector) {
  const std::array<SvmFloat, 4> axes = {SvmFloat{}, vector.x, vector.y, vector.z};
  return {axes.at(node.choice("tex_mapping.x_mapping")),
          axes.at(node.choice("tex_mapping.y_mapping")),
          axes.at(node.choice("tex_mapping.z_mapping"))};
}

// As Cycles has it, for the kinds of mapping that divide by the scale.
float invertible(float scale) {
  return std::copysign(std::max(std::abs(scale), 1e-5f), scale);
}

SvmVector place_texture(NodeCompiler &node, SvmVector vector) {
  const Vector3 location = setting(node, "tex_mapping.translation");
  const Vector3 angles = setting(node, "tex_mapping.rotation");
  Vector3 scale = setting(node, "tex_mapping.scale");
  if (is_zero(location) && is_zero(angles) && is_zero(scale - 1.0f)) {
    return vector;
  }
  const kernel::uint kind = node.choice("tex_mapping.type");
  if (kind == kernel::MAPPING_TEXTURE || kind == kernel::MAPPING_NORMAL) {
    scale = {invertible(scale.x), invertible(scale.y), invertible(scale.z)};
  }
  const auto rotation =
      node.emit(kernel::SvmEulerRotation{constant(angles), new_vector, new_vector, new_vector});
  return node
      .emit(kernel::SvmMapping{kind, vector, constant(location), constant(scale), rotation.x,
                               rotation.y, rotation.z, new_vector})
      .result;
}

Socket axis(const char *name, const std::string &initial) {
  return initially(initial, choice(name, {"none", "x", "y", "z"}));
}

} // namespace

std::vector<Socket> texture_inputs(std::vector<Socket> own) {
  own.insert(
      own.end(),
      {unlinkable(vector("tex_mapping.translation")), unlinkable(vector("tex_mapping.rotation")),
       unlinkable(vector("tex_mapping.scale", 1)), unlinkable(vector("tex_mapping.min", -FAR_AWAY)),
       unlinkable(vector("tex_mapping.max", FAR_AWAY)), boolean("tex_mapping.use_minmax"),
       axis("tex_mapping.x_mapping", "x"), axis("tex_mapping.y_mapping", "y"),
       axis("tex_mapping.z_mapping", "z"),
       initially(std::string("texture"),
                 choice("tex_mapping.type", {"point", "texture", "vector", "normal"})),
       // Cycles reads this one and does nothing with it.
       choice("tex_mapping.projection", {"flat", "cube", "tube", "sphere"})});
  return own;
}

SvmVector texture_vector(NodeCompiler &node, SvmVector (*fallback)(NodeCompiler &)) {
  const SvmVector given = node.is_linked("vector") ? node.vector("vector") : fallback(node);
  if (!node.has_input("tex_mapping.type")) {
    return given;
  }
  const SvmVector placed = place_texture(node, pick_axes(node, given));
  if (!node.flag("tex_mapping.use_minmax")) {
    return placed;
  }
  const kernel::SvmLimitCoordinates limit = {placed, node.vector("tex_mapping.min"),
                                             node.vector("tex_mapping.max"), new_vector};
  return node.emit(limit).result;
}

} // namespace tandem::scene
