#pragma once

#include "scene/model/scene.h"

namespace tandem::render {

// A tiny scene that uses every kind of lobe, and exactly these of kernel::FEATURE_*.
scene::Scene make_test_scene(std::uint32_t features);

} // namespace tandem::render
