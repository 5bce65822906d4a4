#include "scene/compile/camera.h"

#include "scene/compile/geometry.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {

using kernel::uint;

void compile_camera(const Camera &camera, const Film &film, kernel::FlatScene &flat) {
  const kernel::KernelObject placed = make_object(camera.transform);
  const auto shorter_side = static_cast<float>(std::min(camera.width, camera.height));
  flat.constants.camera = {.to_world = placed.to_world,
                           .to_camera = placed.to_object,
                           .width = static_cast<uint>(camera.width),
                           .height = static_cast<uint>(camera.height),
                           .pixel_size = 2 * std::tan(camera.field_of_view / 2) / shorter_side,
                           .filter_width = film.filter_width,
                           .near_clip = camera.near_clip,
                           .far_clip = camera.far_clip};
}

} // namespace tandem::scene
