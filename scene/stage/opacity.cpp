#include "scene/stage/opacity.h"

#include <algorithm>

namespace tandem::scene {
namespace {

const std::optional<Link> &link_to(const Node &node, std::string_view input) {
  return node.links[find_socket(node.type->inputs, input).value()];
}

float number_at(const Node &node, std::string_view input) {
  return std::get<float>(node.values[find_socket(node.type->inputs, input).value()]);
}

Opacity opacity_of(const Node &node) {
  const std::string &type = node.type->name;
  if (type == "principled_bsdf") {
    if (link_to(node, "transmission_weight") || number_at(node, "transmission_weight") > 0.5f) {
      return Opacity::Refractive;
    }
    const float alpha = link_to(node, "alpha") ? 0.5f : number_at(node, "alpha");
    return alpha >= 1 ? Opacity::Opaque : alpha >= 0.5f ? Opacity::Partial : Opacity::Clear;
  }
  if (type == "transparent_bsdf" || type == "translucent_bsdf") {
    return Opacity::Partial;
  }
  return type == "glass_bsdf"        ? Opacity::Refractive
         : type == "refraction_bsdf" ? Opacity::Clear
                                     : Opacity::Opaque;
}

} // namespace

std::vector<Opacity> opacities_of(const Scene &scene) {
  std::vector<Opacity> opacities;
  opacities.reserve(scene.shaders.size());
  for (const Shader &shader : scene.shaders) {
    const std::vector<Node> &nodes = shader.graph.nodes();
    Opacity &opacity = opacities.emplace_back(
        link_to(nodes[ShaderGraph::output], "volume") ? Opacity::Refractive : Opacity::Opaque);
    for (const Node &node : nodes) {
      opacity = std::max(opacity, opacity_of(node));
    }
    // Such as a cartoon outline, which only the camera sees.
    if (opacity == Opacity::Partial && std::ranges::any_of(nodes, [](const Node &node) {
          return node.type->name == "light_path";
        })) {
      opacity = Opacity::Clear;
    }
  }
  return opacities;
}

void make_transparent_where(ShaderGraph &graph, NodeId node, std::string_view output) {
  const std::optional<Link> surface = link_to(graph.nodes()[ShaderGraph::output], "surface");
  const NodeId mix = graph.add("mix_closure", graph.place());
  if (surface) {
    graph.connect(surface->node, graph.nodes()[surface->node].type->outputs[surface->output].name,
                  mix, "closure1");
  }
  graph.connect(graph.add("transparent_bsdf", graph.place()), "BSDF", mix, "closure2");
  graph.connect(node, output, mix, "fac");
  graph.connect(mix, "closure", ShaderGraph::output, "surface");
}

} // namespace tandem::scene
