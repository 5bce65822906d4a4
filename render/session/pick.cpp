#include "render/session/pick.h"

#include "kernel/camera/camera.h"
#include "kernel/geometry/spawn.h"
#include "scene/compile/film/camera.h"
#include "scene/compile/geometry/coincidence.h"

namespace tandem {

Value to_value(const std::optional<Pick> &pick) {
  return pick ? Value(Record{{"object", pick->object},
                             {"shader", pick->shader},
                             {"position", pick->position}})
              : Value();
}

std::optional<Pick> pick_in(const Scene::Model &model, const kernel::FlatScene &flat,
                            const kernel::HostTracer &tracer, double x, double y) {
  if (!(x >= 0 && x < 1 && y >= 0 && y < 1)) {
    return std::nullopt;
  }
  scene::Camera pinhole = model.evaluated().camera;
  pinhole.aperture = {};
  pinhole.motion.clear();
  pinhole.zoom.clear();
  kernel::FlatScene only_camera;
  compile_camera(pinhole, {}, NO_INDEX, only_camera);
  const kernel::SceneView camera_view = view_of(only_camera);
  const kernel::SceneView view = view_of(flat);
  const int pixel =
      static_cast<int>(y * pinhole.height) * pinhole.width + static_cast<int>(x * pinhole.width);
  kernel::Ray ray;
  if (!camera_ray(&camera_view, pixel, kernel::splat3(0.5f), kernel::splat3(0.5f), &ray)) {
    return std::nullopt;
  }
  ray.kind = kernel::RAY_CAMERA;
  constexpr int max_surfaces = 64;
  for (int i = 0; i < max_surfaces; i++) {
    const kernel::Hit hit = tracer.closest(ray);
    if (!is_primitive(hit.primitive)) {
      break;
    }
    const kernel::ShadingPoint point = point_at_hit(&view, &ray, &hit);
    if ((point.flags & kernel::POINT_BACKFACING) == 0 ||
        !shader_has(&view, &point, kernel::SHADER_CULL_BACK_FACES)) {
      return Pick{static_cast<int>(flat.owner_of(point.object)),
                  static_cast<int>(point.shader),
                  {point.position.x, point.position.y, point.position.z}};
    }
    ray_pass_through(&ray, &hit);
  }
  return std::nullopt;
}

std::vector<Coincidence> coincidences_in(const kernel::FlatScene &flat,
                                         const kernel::HostTracer &tracer) {
  const auto path_of = [&](kernel::uint object) {
    const kernel::uint first_light = flat.constants.lights.first_object;
    return object < first_light ? "objects/" + std::to_string(flat.owner_of(object))
                                : "lights/" + std::to_string(object - first_light);
  };
  std::vector<Coincidence> found;
  for (const auto &[first, second] : scene::find_coincidences(flat, tracer)) {
    found.push_back({path_of(first), path_of(second)});
  }
  return found;
}

} // namespace tandem
