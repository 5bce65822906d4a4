#include "scene/stage/light_meter.h"

#include "kernel/sampling/sobol.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr kernel::uint metered_paths = 4096;
constexpr kernel::uint metered_bounces = 4;

// The origin and direction of a ray through the square in the middle of the picture.
std::pair<Vector3, Vector3> metering_ray(const Camera &camera, kernel::uint number) {
  const float slope =
      camera.type == CameraType::Perspective ? std::tan(camera.field_of_view / 2) : 1.0f;
  const Vector3 film = (2.0f * sampler_draw(kernel::sampler_for(0, number, 0), 0) - 1.0f) * slope;
  const Matrix &axes = camera.transform;
  const Vector3 across = axes.column(0) * film.x + axes.column(1) * film.y;
  const bool is_parallel = camera.type == CameraType::Orthographic;
  const Vector3 way = is_parallel ? axes.column(2) : across + axes.column(2);
  return {axes.column(3) + (is_parallel ? across : Vector3{}) + way * camera.near_clip,
          normalize_or(way, {0, 1, 0})};
}

} // namespace

Vector3 sphere_direction(kernel::uint path, kernel::uint bounce) {
  const Vector3 random = sampler_draw(kernel::sampler_for(0, path, 0), bounce);
  const float height = 2 * random.x - 1;
  const kernel::float2 around = kernel::unit_circle(random.y);
  const float radius = std::sqrt(std::max(1 - height * height, 0.0f));
  return {radius * around.x, radius * around.y, height};
}

float MeteredPath::under_sky(const Sky &sky) const {
  return escape ? points.back().weight * sky(*escape).y : 0.0f;
}

LightMeter::LightMeter(const Scene &scene, const FaceTracer &tracer, float scene_size)
    : scene_(scene), tracer_(tracer), opacities_(opacities_of(scene)),
      eye_(scene.camera.transform.column(3)), offset_(1e-4f * scene_size),
      subject_distance_(scene_size) {
  std::vector<float> distances;
  for (kernel::uint number = 0; number < metered_paths; number++) {
    if (std::optional<MeteredPath> path = walk(number)) {
      distances.push_back(length(path->points.front().position - eye_));
      paths_.push_back(std::move(*path));
    }
  }
  if (!distances.empty()) {
    std::ranges::sort(distances);
    subject_distance_ = distances[distances.size() / 2];
  }
}

bool LightMeter::stops_light(const FaceHit &hit) const {
  return opacities_[shader_of(scene_, hit.face)] < Opacity::Clear;
}

std::optional<FaceHit> LightMeter::cast(Vector3 origin, Vector3 direction) const {
  return tracer_.nearest(origin, direction, [&](const FaceHit &hit) { return stops_light(hit); });
}

std::optional<MeteredPath> LightMeter::walk(kernel::uint number) const {
  const std::pair<Vector3, Vector3> ray = metering_ray(scene_.camera, number);
  Vector3 origin = ray.first;
  Vector3 direction = ray.second;
  std::optional<FaceHit> hit = tracer_.nearest(origin, direction, [&](const FaceHit &met) {
    return stops_light(met) && !tracer_.is_culled(met, direction);
  });
  if (!hit) {
    return std::nullopt;
  }
  const float nearest = cast(origin, direction).value_or(*hit).distance;
  MeteredPath path = {hit->face, direction, nearest + offset_ < hit->distance};
  // Of twins, the one that looks at the ray is seen.
  tracer_.any(origin + direction * (hit->distance - offset_), direction, 2 * offset_,
              [&](const FaceHit &twin) {
                const bool is_front = dot(twin.normal, direction) < 0;
                path.seen = is_front ? twin.face : path.seen;
                return is_front;
              });
  float weight = 1;
  for (kernel::uint bounce = 1; hit && bounce <= metered_bounces; bounce++) {
    const Vector3 normal = dot(hit->normal, direction) > 0 ? -hit->normal : hit->normal;
    weight *= metered_albedo;
    origin += direction * hit->distance + normal * offset_;
    path.points.push_back({origin, normal, weight});
    direction = normalize_or(normal + sphere_direction(number, bounce), normal);
    hit = cast(origin, direction);
  }
  if (!hit) {
    path.escape = direction;
  }
  return path;
}

float LightMeter::enclosure() const {
  constexpr kernel::uint directions = 256;
  float met = 0;
  for (kernel::uint i = 0; i < directions; i++) {
    met += cast(eye_, sphere_direction(i, 0)) ? 1.0f : 0.0f;
  }
  return met / directions;
}

float LightMeter::under_sky(const Sky &sky) const {
  float sum = 0;
  for (const MeteredPath &path : paths_) {
    sum += path.under_sky(sky);
  }
  return kernel::safe_divide(sum, static_cast<float>(paths_.size()));
}

float LightMeter::under_sun(Vector3 to_sun) const {
  float sum = 0;
  for (const MeteredPath &path : paths_) {
    for (const MeteredPoint &point : path.points) {
      const float cosine = dot(point.normal, to_sun);
      sum += cosine > 0 && !cast(point.position, to_sun) ? point.weight * cosine / PI : 0.0f;
    }
  }
  return kernel::safe_divide(sum, static_cast<float>(paths_.size()));
}

bool LightMeter::is_shadowed(Vector3 point, Vector3 to_lamp, float distance) const {
  return tracer_.any(point, to_lamp, distance - offset_, [&](const FaceHit &hit) {
    return opacities_[shader_of(scene_, hit.face)] != Opacity::Clear;
  });
}

} // namespace tandem::scene
