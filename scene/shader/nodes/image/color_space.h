// The colour spaces that a texture may have without an OpenColorIO configuration.
#pragma once

#include "scene/shader/node_compiler.h"

namespace tandem::scene {

std::optional<ColorSpace> built_in_color_space(const std::string &name);

// Other colour spaces are read as, or converted to, linear Rec. 709.
bool has_working_primaries(const std::string &name);

} // namespace tandem::scene
