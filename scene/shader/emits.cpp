#include "scene/shader/emits.h"

#include <algorithm>

namespace tandem::scene {
namespace {

bool gives_light(const Node &node) {
  const auto is_on = [&](const char *name) {
    const auto input = find_socket(node.type->inputs, name);
    return input && (node.links[*input] || std::get<float>(node.values[*input]) > 0);
  };
  if (const auto input = find_socket(node.type->inputs, "emission_coeffs")) {
    return node.links[*input] || !is_zero(std::get<kernel::float3>(node.values[*input]));
  }
  return node.type->name == "emission" || node.type->name == "background_shader" ||
         is_on("emission_strength") || is_on("blackbody_intensity");
}

} // namespace

bool may_emit(const ShaderGraph &graph) {
  return std::any_of(graph.nodes().begin(), graph.nodes().end(), gives_light);
}

} // namespace tandem::scene
