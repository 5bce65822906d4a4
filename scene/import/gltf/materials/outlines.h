// Cartoon outlines: a dark shell around a model, turned inside out so that only its rim is seen.
#pragma once

#include "scene/model/scene.h"

#include <set>

namespace tandem::scene::gltf {

// Such a shell would keep all light from the model. Where one of the `dark_shaders` is on nearly
// closed faces that look inwards, they get a copy that only the camera sees. Returns whether any
// do.
bool hide_outlines_from_light(Scene &scene, const std::set<Index> &dark_shaders);

} // namespace tandem::scene::gltf
