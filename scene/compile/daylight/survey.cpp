#include "scene/compile/daylight/survey.h"

#include "kernel/camera/camera.h"
#include "kernel/geometry/spawn.h"
#include "kernel/host/random_pixel.h"

#include <oneapi/tbb/parallel_for.h>

namespace tandem::scene {
namespace {

using kernel::uint;

constexpr uint surveyed_paths = 2048;
constexpr uint surveyed_hits = 4;
constexpr float surveyed_albedo = 0.7f;
// What a surface that may be transparent is taken to let through.
constexpr float surveyed_transparency = 0.5f;

} // namespace

Survey::Survey(const kernel::FlatScene &flat, const TracerMaker &make_tracer)
    : view_(view_of(flat)), tracer_(make_tracer(flat)) {
  std::vector<std::vector<SurveyPoint>> paths(surveyed_paths);
  tbb::parallel_for(uint{0}, surveyed_paths, [&](uint path) { paths[path] = walk(path); });
  for (const std::vector<SurveyPoint> &path : paths) {
    points_.insert(points_.end(), path.begin(), path.end());
  }
}

std::optional<kernel::Ray> survey_camera_ray(const kernel::SceneView &view,
                                             kernel::Sampler sampler) {
  const uint pixel = kernel::random_pixel(view.constants->camera, sampler);
  kernel::Ray ray;
  if (!camera_ray(&view, pixel, sampler_draw(sampler, 1), sampler_draw(sampler, 2), &ray)) {
    return std::nullopt;
  }
  ray.kind = kernel::RAY_CAMERA;
  return ray;
}

std::vector<SurveyPoint> Survey::walk(uint path) const {
  const kernel::Sampler sampler = kernel::sampler_for(0, path, 0);
  const std::optional<kernel::Ray> first = survey_camera_ray(view_, sampler);
  if (!first) {
    return {};
  }
  std::vector<SurveyPoint> points;
  kernel::Ray ray = *first;
  float weight = 1;
  for (uint i = 0; i < 4 * surveyed_hits && points.size() < surveyed_hits; i++) {
    if (!all_finite(ray.origin + ray.direction)) {
      break;
    }
    const kernel::Hit hit = tracer_->closest(ray);
    if (!is_primitive(hit.primitive)) {
      break;
    }
    const kernel::ShadingPoint point = point_at_hit(&view_, &ray, &hit);
    const kernel::float3 random = sampler_draw(sampler, 3 + i);
    const bool is_culled = points.empty() && (point.flags & kernel::POINT_BACKFACING) != 0 &&
                           shader_has(&view_, &point, kernel::SHADER_CULL_BACK_FACES);
    const bool may_be_clear = view_.shaders[point.shader].transparency_program != NO_INDEX;
    if (is_culled || (may_be_clear && random.z < surveyed_transparency)) {
      ray_pass_through(&ray, &hit);
      continue;
    }
    ray = spawn_ray(&point, sample_cosine_hemisphere(point.geometric_normal, random.x, random.y));
    ray.kind = kernel::RAY_DIFFUSE;
    if (all_finite(ray.origin + ray.direction)) {
      points.push_back({ray.origin, point.geometric_normal, weight});
    }
    weight *= surveyed_albedo;
  }
  return points;
}

float Survey::openness(const SurveyPoint &point, kernel::float3 direction) const {
  kernel::Ray ray = ray_from(point.position, direction);
  ray.kind = kernel::RAY_SHADOW;
  const uint met = tracer_->shadow(ray);
  return met == kernel::SHADOW_CLEAR     ? 1
         : met == kernel::SHADOW_BLOCKED ? 0
                                         : surveyed_transparency;
}

} // namespace tandem::scene
