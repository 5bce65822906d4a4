// Estimates how much light reaches what the camera sees, taking every surface as matt and grey.
#pragma once

#include "scene/model/scene.h"
#include "scene/stage/skies.h"
#include "util/embree.h"

namespace tandem::scene {

// Glass and the like are taken as open. Readings are radiances, and are the same on every run.
class LightMeter {
public:
  LightMeter(const Scene &scene, float scene_size);

  // Of all directions from the camera, the share that meets a surface.
  [[nodiscard]] float enclosure() const;
  [[nodiscard]] float under_sky(const Sky &sky) const;
  // For an irradiance of one.
  [[nodiscard]] float under_sun(Vector3 to_sun) const;
  // The median distance of what is seen.
  [[nodiscard]] float subject_distance() const { return subject_distance_; }

private:
  struct Hit {
    Vector3 position; // Just off the surface.
    Vector3 normal;   // On the ray's side.
  };
  // Where a path from the camera was, or the direction in which it left.
  struct Weighted {
    Hit at;
    float weight;
  };

  [[nodiscard]] util::EmbreeScene build(const Scene &scene, const Mesh &mesh) const;
  [[nodiscard]] std::optional<Hit> cast(Vector3 origin, Vector3 direction) const;
  void walk_from(const Camera &camera);

  util::EmbreeDevice device_;
  util::EmbreeScene top_;
  std::vector<Matrix> normal_transforms_;
  Vector3 eye_;
  float offset_;
  std::vector<Weighted> bounces_;
  std::vector<Weighted> escapes_;
  float subject_distance_;
};

} // namespace tandem::scene
