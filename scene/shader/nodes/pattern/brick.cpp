#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/color.h"
#include "scene/shader/nodes/coordinates.h"
#include "util/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene {

using namespace socket;

namespace {

int period_of(const NodeCompiler &node, const char *input) {
  const int period = node.integer(input);
  if (period < 0) {
    throw util::Error(
        fmt::format("'{}' of brick_texture is {}, but must not be negative", input, period));
  }
  return period;
}

void compile_brick(NodeCompiler &node) {
  const int shift_period = period_of(node, "offset_frequency");
  const int stretch_period = period_of(node, "squash_frequency");
  // As in Cycles, a period of zero for either turns off both.
  const bool varies = shift_period != 0 && stretch_period != 0;
  const SvmVector point = texture_vector(node, emit_generated);
  const auto brick =
      node.emit(kernel::SvmBrick{.x = point.x,
                                 .y = point.y,
                                 .scale = node.number("scale"),
                                 .width = node.number("brick_width"),
                                 .height = node.number("row_height"),
                                 .mortar_size = node.number("mortar_size"),
                                 .mortar_smoothness = node.number("mortar_smooth"),
                                 .bias = node.number("bias"),
                                 .shift_period = std::max(shift_period, 1),
                                 .stretch_period = std::max(stretch_period, 1),
                                 .shift = varies ? node.number("offset") : constant(0.0f),
                                 .stretch = varies ? node.number("squash") : constant(1.0f),
                                 .tint = new_float,
                                 .mortar = new_float});
  node.set("fac", brick.mortar);
  if (node.is_used("color")) {
    const SvmVector first = node.vector("color1");
    const SvmVector face = emit_mix(node, first, node.vector("color2"), brick.tint);
    node.set("color", emit_mix(node, face, node.vector("mortar"), brick.mortar));
  }
}

} // namespace

NodeType brick_texture_node() {
  return {
      "brick_texture",
      texture_inputs({unlinkable(number("offset", 0.5f)), integer("offset_frequency", 2),
                      unlinkable(number("squash", 1)), integer("squash_frequency", 2),
                      vector("vector"), color("color1"), color("color2"), color("mortar"),
                      number("scale", 5), number("mortar_size", 0.02f), number("mortar_smooth"),
                      number("bias"), number("brick_width", 0.5f), number("row_height", 0.25f)}),
      {color("color"), number("fac")},
      compile_brick};
}

} // namespace tandem::scene
