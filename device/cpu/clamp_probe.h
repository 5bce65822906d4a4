// Finds how much light a scene's clamps take, by tracing a few paths with them and without.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/host/flat_scene.h"

namespace tandem::device {

// From 0 to 1, in the colour channel that loses most, if the limits were `limit_scale` times what
// they are. It does not depend on the seed, the passes or the threads.
double clamped_share(const kernel::FlatScene &scene, const kernel::HostTracer &tracer,
                     float limit_scale);

} // namespace tandem::device
