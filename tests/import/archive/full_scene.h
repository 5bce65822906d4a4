// A valid scene in which each field of the model differs from its default somewhere.
#pragma once

#include "scene/model/scene.h"

namespace tandem::test {

scene::Scene full_scene();

} // namespace tandem::test
