// A bent quad and its reverse, cut along different diagonals, make a tetrahedron rather than twins.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene {

// Cuts the later of two such quads like the earlier. A quad is two triangles in a row.
void align_diagonals(Scene &scene);

} // namespace tandem::scene
