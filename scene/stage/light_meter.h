// Estimates how much light reaches what the camera sees, taking every surface as matt and grey.
#pragma once

#include "scene/stage/face_tracer.h"
#include "scene/stage/opacity.h"
#include "scene/stage/skies.h"

#include <span>

namespace tandem::scene {

inline constexpr float metered_albedo = 0.6f;
// What the meter reads in a well exposed picture.
inline constexpr float good_reading = 0.33f;

struct MeteredPoint {
  Vector3 position; // Just off the surface.
  Vector3 normal;   // On the ray's side.
  float weight;     // The share of its light that reaches the camera.
};

struct MeteredPath {
  PlacedFace seen;
  Vector3 direction;    // From the camera.
  bool is_through_wall; // It passed the back of a single-sided face on the way there.
  std::vector<MeteredPoint> points;
  std::optional<Vector3> escape; // The direction in which it left the last of them for the sky.

  [[nodiscard]] float under_sky(const Sky &sky) const;
};

// The same for the same two numbers, and even over the sphere.
Vector3 sphere_direction(kernel::uint path, kernel::uint bounce);

// Glass and the like are taken as open. Readings are radiances, and are the same on every run.
class LightMeter {
public:
  // The scene and the tracer must outlive it.
  LightMeter(const Scene &scene, const FaceTracer &tracer, float scene_size);

  // Those that meet a surface.
  [[nodiscard]] std::span<const MeteredPath> paths() const { return paths_; }
  // Of all directions from the camera, the share that meets a surface.
  [[nodiscard]] float enclosure() const;
  [[nodiscard]] float under_sky(const Sky &sky) const;
  // For an irradiance of one.
  [[nodiscard]] float under_sun(Vector3 to_sun) const;
  // The median distance of what is seen.
  [[nodiscard]] float subject_distance() const { return subject_distance_; }
  // Whether a lamp with no size would be hidden, which it is by solid glass too.
  [[nodiscard]] bool is_shadowed(Vector3 point, Vector3 to_lamp, float distance) const;

private:
  [[nodiscard]] bool stops_light(const FaceHit &hit) const;
  [[nodiscard]] std::optional<FaceHit> cast(Vector3 origin, Vector3 direction) const;
  [[nodiscard]] std::optional<MeteredPath> walk(kernel::uint number) const;

  const Scene &scene_;
  const FaceTracer &tracer_;
  std::vector<Opacity> opacities_;
  Vector3 eye_;
  float offset_;
  std::vector<MeteredPath> paths_;
  float subject_distance_;
};

} // namespace tandem::scene
