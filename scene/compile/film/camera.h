// Turns the camera and the film into the kernel's constants.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/camera.h"

namespace tandem::scene {

// Appends to `motions`. `filter` is where the pixel filter's quantiles are in `tables`.
void compile_camera(const Camera &camera, const Film &film, kernel::uint filter,
                    kernel::FlatScene &flat);

} // namespace tandem::scene
