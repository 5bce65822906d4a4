// Finds the volumes, bounds how dense they get, and finds which ones the camera is in.
#pragma once

#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// Shaders, geometry and the camera must be compiled.
void compile_volumes(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                     kernel::FlatScene &flat, util::Log &log);

// Call it again if only the camera has changed.
void find_volumes_at_camera(const Scene &scene, kernel::FlatScene &flat, util::Log &log);

} // namespace tandem::scene
