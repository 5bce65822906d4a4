// From a scene to the flat arrays that devices render.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene {

// Warns about what is not supported. Throws util::InputError if the scene is not valid.
kernel::FlatScene compile(const Scene &scene, util::Log &log);

} // namespace tandem::scene
