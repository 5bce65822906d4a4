#include "scene/shader/node_list.h"
#include "scene/shader/nodes/pattern/point.h"

namespace tandem::scene {

using namespace socket;
using kernel::uint;

namespace {

// What the modes do not read is left at zero.
kernel::SvmVoronoi read_voronoi(NodeCompiler &node) {
  const uint dimensions = dimensions_of(node);
  const uint feature = node.choice("feature");
  const bool has_metric = dimensions > 1 && feature < kernel::VORONOI_EDGE;
  const uint metric = has_metric ? node.choice("metric") : uint{kernel::METRIC_EUCLIDEAN};
  const auto number_if = [&](bool is_read, std::string_view input) {
    return is_read ? node.number(input) : SvmFloat{};
  };
  const SvmFloat detail = number_if(feature != kernel::VORONOI_RADIUS, "detail");
  const bool has_octaves = constant_value(detail) != 0.0f;
  return {.dimensions = dimensions,
          .feature = feature,
          .metric = metric,
          .normalizes = feature != kernel::VORONOI_RADIUS && node.flag("use_normalize"),
          .point = texture_point(node),
          .scale = node.number("scale"),
          .detail = detail,
          .roughness = number_if(has_octaves, "roughness"),
          .lacunarity = number_if(has_octaves, "lacunarity"),
          .smoothness = number_if(feature == kernel::VORONOI_SMOOTH, "smoothness"),
          .exponent = number_if(metric == kernel::METRIC_MINKOWSKI, "exponent"),
          .randomness = node.number("randomness"),
          .distance = new_float,
          .color = new_vector,
          .position = new_vector,
          .position_w = new_float};
}

kernel::SvmVoronoi emit_voronoi(NodeCompiler &node, const kernel::SvmVoronoi &wanted) {
  const bool is_usual = wanted.dimensions == 3 && wanted.feature == kernel::VORONOI_NEAREST &&
                        wanted.metric == kernel::METRIC_EUCLIDEAN && wanted.normalizes == 0 &&
                        constant_value(wanted.detail) == 0.0f;
  if (!is_usual) {
    return node.emit(wanted);
  }
  const auto site =
      node.emit(kernel::SvmNearestSite{.vector = {wanted.point.x, wanted.point.y, wanted.point.z},
                                       .scale = wanted.scale,
                                       .randomness = wanted.randomness,
                                       .distance = new_float,
                                       .color = new_vector,
                                       .position = new_vector});
  return {.distance = site.distance, .color = site.color, .position = site.position};
}

void compile_voronoi(NodeCompiler &node) {
  const uint feature = node.choice("feature");
  const kernel::SvmVoronoi result = emit_voronoi(node, read_voronoi(node));
  node.set(feature == kernel::VORONOI_RADIUS ? "radius" : "distance", result.distance);
  if (feature < kernel::VORONOI_EDGE) {
    const bool is_line = dimensions_of(node) == 1;
    node.set("color", result.color);
    node.set("position", is_line ? SvmVector{} : result.position);
    node.set("w", is_line ? result.position.x : result.position_w);
  }
}

} // namespace

NodeType voronoi_texture_node() {
  // In the orders of kernel::METRIC_* and kernel::VORONOI_*.
  const Socket metric = choice("metric", {"euclidean", "manhattan", "chebychev", "minkowski"});
  const Socket feature =
      choice("feature", {"f1", "f2", "smooth_f1", "distance_to_edge", "n_sphere_radius"});
  return {
      "voronoi_texture",
      texture_inputs({dimensions_socket(), metric, feature, boolean("use_normalize"),
                      vector("vector"), number("w"), number("scale", 5), number("detail"),
                      number("roughness", 0.5f), number("lacunarity", 2), number("smoothness", 5),
                      number("exponent", 0.5f), number("randomness", 1)}),
      {number("distance"), color("color"), vector("position"), number("w"), number("radius")},
      compile_voronoi};
}

} // namespace tandem::scene
