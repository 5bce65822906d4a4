// The operands that several closures share. Each adds to `features` what its inputs call for, so
// that a scene pays only for the ones it uses.
#pragma once

#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

inline bool is_zero(SvmFloat operand) {
  return constant_value(operand) == 0.0f;
}

SvmVector lobe_normal(NodeCompiler &node, kernel::PackedFeatures &features,
                      std::string_view input = "normal");
// From "distribution", "roughness" and "normal".
kernel::SvmFacets facet_operands(NodeCompiler &node, kernel::PackedFeatures &features);
kernel::SvmAnisotropy anisotropy_operands(NodeCompiler &node, kernel::PackedFeatures &features,
                                          std::string_view amount, std::string_view turns);
kernel::SvmFilm film_operands(NodeCompiler &node, kernel::PackedFeatures &features);
// From "subsurface_ior", "subsurface_anisotropy", and the three inputs that are named.
kernel::SvmScattering scattering_operands(NodeCompiler &node, kernel::PackedFeatures &features,
                                          std::string_view method, std::string_view radius,
                                          std::string_view scale);

Socket subsurface_method_socket(const char *name);

} // namespace tandem::scene
