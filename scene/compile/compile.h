// From a scene to the flat arrays that devices render.
#pragma once

#include "scene/compile/survey.h"
#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene {

// Warns about what is not supported. Throws util::InputError if the scene is not valid. With a way
// to trace rays, it fits the sampling of daylight to the scene, which changes only the noise.
kernel::FlatScene compile(const Scene &scene, util::Log &log, const TracerMaker &make_tracer = {});

} // namespace tandem::scene
