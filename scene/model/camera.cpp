#include "scene/model/camera.h"

#include "scene/model/require.h"

#include <fmt/core.h>

#include <algorithm>

namespace tandem::scene {

void validate(const Camera &camera, const Film & /*film*/) {
  require(std::min(camera.width, camera.height) >= 1 &&
              std::max(camera.width, camera.height) <= most_pixels_a_side,
          camera.place,
          fmt::format("the image is {}x{}, but each side must be 1 to {} pixels", camera.width,
                      camera.height, most_pixels_a_side));
  require(camera.field_of_view > 0 && camera.field_of_view < std::numbers::pi_v<float>,
          camera.place,
          fmt::format("the field of view is {}, but must be between 0 and pi: it is in radians",
                      camera.field_of_view));
  require(camera.near_clip >= 0 && camera.near_clip < camera.far_clip, camera.place,
          "the near clip must be at least 0, and less than the far clip");
  require(camera.transform.is_finite() && camera.transform.inverse(), camera.place,
          "the camera's transform cannot be inverted");
}

} // namespace tandem::scene
