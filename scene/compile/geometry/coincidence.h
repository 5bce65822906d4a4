// Finds surfaces that lie on one another where that shows, by following a few of the camera's
// paths. Rounding decides which of two such surfaces a ray meets, so renderers differ there.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/host/flat_scene.h"

#include <utility>
#include <vector>

namespace tandem::scene {

// Indices into flat.objects, the lower first; the same twice for faces of one object. The pairs
// that matter most come first.
using ObjectPair = std::pair<kernel::uint, kernel::uint>;
std::vector<ObjectPair> find_coincidences(const kernel::FlatScene &flat,
                                          const kernel::HostTracer &tracer);

} // namespace tandem::scene
