// Work on colours that several nodes share.
#pragma once

#include "scene/shader/nodes/converter/math.h"

namespace tandem::scene {

// One of kernel::RGB_TO_HSV and its kin.
inline SvmVector emit_color_model(NodeCompiler &node, kernel::uint conversion, SvmVector color) {
  return node.emit(kernel::SvmColorModel{conversion, color, new_vector}).result;
}

// From `a` to `b`, and beyond either if the factor is not from 0 to 1.
inline SvmVector emit_mix(NodeCompiler &node, SvmVector a, SvmVector b, SvmFloat factor) {
  return node.emit(kernel::SvmBlend{kernel::BLEND_MIX, 0, factor, a, b, new_vector}).result;
}

// From linear Rec. 709 to the working space.
inline SvmVector emit_from_rec709(NodeCompiler &node, SvmVector color) {
  const WorkingSpace space = node.working_space();
  if (space == WorkingSpace::Rec709) {
    return color;
  }
  const SvmVector red = constant(from_rec709(space, {1, 0, 0}));
  const SvmVector green = constant(from_rec709(space, {0, 1, 0}));
  const SvmVector blue = constant(from_rec709(space, {0, 0, 1}));
  return for_each_component([&](auto axis) {
    return emit_dot(node, color, {red.*axis, green.*axis, blue.*axis});
  });
}

// NodeCompiler::table() for entries of `width` numbers that start with a colour in linear Rec. 709.
kernel::uint add_color_table(NodeCompiler &node, std::vector<float> table, std::size_t width);

} // namespace tandem::scene
