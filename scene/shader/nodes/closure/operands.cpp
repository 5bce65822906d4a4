#include "scene/shader/nodes/closure/operands.h"

namespace tandem::scene {

using kernel::uint;

SvmVector lobe_normal(NodeCompiler &node, kernel::PackedFeatures &features,
                      std::string_view input) {
  const SvmVector normal = closure_normal(node, input);
  const auto equals = [&](SvmVector other) {
    return normal.x.word == other.x.word && normal.y.word == other.y.word &&
           normal.z.word == other.z.word;
  };
  if (equals(node.viewpoint().normal) || equals(emit_coordinate(node, kernel::COORDINATE_NORMAL))) {
    return node.viewpoint().normal;
  }
  features |= kernel::FEATURE_SURFACE_NODES;
  return normal;
}

kernel::SvmFacets facet_operands(NodeCompiler &node, kernel::PackedFeatures &features) {
  const std::string &distribution = node.text("distribution");
  uint shape = kernel::SHAPE_GGX;
  if (distribution == "beckmann" || distribution == "ashikhmin_shirley") {
    shape = distribution == "beckmann" ? kernel::SHAPE_BECKMANN : kernel::SHAPE_ASHIKHMIN_SHIRLEY;
    features |= kernel::FEATURE_RARE_CLOSURES;
  }
  return {.normal = lobe_normal(node, features),
          .roughness = node.number("roughness"),
          .shape = shape,
          .multiple_scattering = distribution == "multi_ggx" ? 1U : 0U};
}

kernel::SvmAnisotropy anisotropy_operands(NodeCompiler &node, kernel::PackedFeatures &features,
                                          std::string_view amount, std::string_view turns) {
  if (is_zero(node.number(amount))) {
    return {};
  }
  features |= kernel::FEATURE_RARE_CLOSURES;
  return {
      .tangent = closure_tangent(node), .amount = node.number(amount), .turns = node.number(turns)};
}

kernel::SvmFilm film_operands(NodeCompiler &node, kernel::PackedFeatures &features) {
  const SvmFloat thickness = node.number("thin_film_thickness");
  if (is_zero(thickness)) {
    return {};
  }
  features |= kernel::FEATURE_RARE_CLOSURES;
  return {thickness, node.number("thin_film_ior")};
}

kernel::SvmScattering scattering_operands(NodeCompiler &node, kernel::PackedFeatures &features,
                                          std::string_view method, std::string_view radius,
                                          std::string_view scale) {
  features |= kernel::FEATURE_SUBSURFACE;
  features |= node.choice(method) == kernel::SUBSURFACE_BURLEY ? kernel::FEATURE_BURLEY : 0;
  return {.method = node.choice(method),
          .radius = node.vector(radius),
          .scale = node.number(scale),
          .ior = node.number("subsurface_ior"),
          .anisotropy = node.number("subsurface_anisotropy")};
}

Socket subsurface_method_socket(const char *name) {
  return socket::choice(name, {"random_walk", "burley", "random_walk_skin",
                               "random_walk_van_de_hulst", "random_walk_legacy"});
}

} // namespace tandem::scene
