// Where a pattern of one to four dimensions is looked up.
#pragma once

#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

inline Socket dimensions_socket() {
  return socket::initially(std::string("3D"),
                           socket::choice("dimensions", {"1D", "2D", "3D", "4D"}));
}

inline kernel::uint dimensions_of(const NodeCompiler &node) {
  return node.choice("dimensions") + 1;
}

// From the input "w" and from `read_vector()`; neither is compiled if the pattern does not need it.
template <class Reader> kernel::SvmPoint pattern_point(NodeCompiler &node, Reader read_vector) {
  const kernel::uint dimensions = dimensions_of(node);
  if (dimensions == 1) {
    return {.x = node.number("w")};
  }
  const SvmVector vector = read_vector();
  return {vector.x, vector.y, dimensions > 2 ? vector.z : SvmFloat{},
          dimensions > 3 ? node.number("w") : SvmFloat{}};
}

inline kernel::SvmPoint texture_point(NodeCompiler &node) {
  return pattern_point(node, [&] { return texture_vector(node, emit_generated); });
}

} // namespace tandem::scene
