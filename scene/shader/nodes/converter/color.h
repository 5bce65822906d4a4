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

} // namespace tandem::scene
