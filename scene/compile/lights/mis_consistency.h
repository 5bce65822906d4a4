// Whether light samples and bounce rays see the same scene, as multiple importance sampling (MIS;
// Veach and Guibas 1995) takes for granted.
#pragma once

#include "scene/compile/lights/geometry_usage.h"

namespace tandem::scene {

// They do not where a shader asks for the kind of ray, a light casts no shadow, or an object is
// hidden from some rays only. MIS then blends two different pictures, by weights that depend on how
// lights are picked. To give Cycles' blend, they must be picked as Cycles picks them.
bool picture_depends_on_light_sampling(const EvaluatedScene &scene,
                                       const std::vector<ShaderFacts> &shaders,
                                       const GeometryUsage &usage, const kernel::FlatScene &flat);

} // namespace tandem::scene
