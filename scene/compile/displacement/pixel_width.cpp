#include "scene/compile/displacement/pixel_width.h"

#include "kernel/camera/view.h"
#include "scene/compile/film/camera.h"

#include <cmath>

namespace tandem::scene {
namespace {

kernel::KernelCamera compiled(const Camera &camera) {
  kernel::FlatScene flat;
  compile_camera(camera, {}, NO_INDEX, flat);
  return flat.constants.camera;
}

float within_film(float place, float middle, float size) {
  return std::clamp(place, middle - std::abs(size) / 2, middle + std::abs(size) / 2);
}

} // namespace

PixelWidth::PixelWidth(const Camera &camera, float offscreen_scale)
    : camera_(compiled(camera)), offscreen_scale_(offscreen_scale) {}

float PixelWidth::at(Vector3 place) const {
  const kernel::KernelOptics &optics = camera_.optics;
  const Vector3 seen = transform_point(camera_.to_camera, place);
  const float distance = length(place - transform_origin(camera_.to_world));
  if (is_panorama(&optics)) {
    return panorama_pixel_angle(&camera_, film_position(&optics, seen)) * distance;
  }
  const bool is_parallel = optics.view == kernel::VIEW_ORTHOGRAPHIC;
  const float depth = is_parallel ? 1 : std::max(seen.z, 1e-20f);
  const float x = within_film(seen.x / depth, optics.film_x, optics.film_width);
  const float y = within_film(seen.y / depth, optics.film_y, optics.film_height);
  if (is_parallel) {
    const float outside = std::hypot(seen.x - x, seen.y - y) / std::abs(optics.film_width);
    return optics.beam_width * (1 + outside * (offscreen_scale_ - 1));
  }
  const Vector3 nearest = normalize(Vector3{x, y, 1});
  const Vector3 heading = normalize_or(seen, nearest);
  const float outside = dot(heading, nearest) > 0 ? length(cross(heading, nearest)) : 1;
  const float across = std::abs(optics.film_width) / static_cast<float>(camera_.width);
  const float up = std::abs(optics.film_height) / static_cast<float>(camera_.height);
  const float angle =
      std::max(across * std::sqrt(1 + y * y), up * std::sqrt(1 + x * x)) / (1 + x * x + y * y);
  return angle * distance * (1 + outside * (offscreen_scale_ - 1));
}

} // namespace tandem::scene
