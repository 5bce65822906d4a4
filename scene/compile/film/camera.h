// Turns the camera and the film into the kernel's constants.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/camera.h"

namespace tandem::scene {

void compile_camera(const Camera &camera, const Film &film, kernel::FlatScene &flat);
// Keeps the pixel filter.
void replace_camera(const Camera &camera, const Film &film, kernel::FlatScene &flat);

} // namespace tandem::scene
