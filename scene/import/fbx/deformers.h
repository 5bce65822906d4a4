// Skins and blend shapes.
#pragma once

#include "scene/import/fbx/geometry.h"
#include "scene/import/fbx/nodes.h"

namespace tandem::scene::fbx {

// Nothing if the geometry keeps its shape. Vertices that no bone moves follow `holder`.
std::optional<Deformer> read_deformer(Document &document, Nodes &nodes, const Element &element,
                                      const Geometry &geometry, const Node &holder);

} // namespace tandem::scene::fbx
