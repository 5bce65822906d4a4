// Whether light samples and bounce rays see the same scene.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/scene.h"

namespace tandem::scene {

// They do not where a shader asks for the kind of ray, a light casts no shadow, or an object is
// hidden from some rays only. Multiple importance sampling then blends two different pictures, by
// weights that depend on how lights are picked. To give Cycles' blend, they must be picked as
// Cycles picks them. The geometry must be compiled.
bool picture_depends_on_light_sampling(const Scene &scene, const kernel::FlatScene &flat);

} // namespace tandem::scene
