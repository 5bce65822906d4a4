// Casts rays at a scene's faces, as it is posed now, without compiling it.
#pragma once

#include "scene/model/scene.h"
#include "util/embree.h"

#include <functional>

namespace tandem::scene {

struct PlacedFace {
  Index object;
  Index triangle;

  auto operator<=>(const PlacedFace &) const = default;
};

inline Index slot_of(const Mesh &mesh, Index triangle) {
  return mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[triangle];
}

Index shader_of(const Scene &scene, PlacedFace face);
// In the world.
std::array<Vector3, 3> corners_of(const Scene &scene, PlacedFace face);

struct FaceHit {
  PlacedFace face;
  float distance;
  Vector3 normal; // Outwards.
};

// The scene must outlive it. Directions are of unit length.
class FaceTracer {
public:
  using Filter = std::function<bool(const FaceHit &)>;

  explicit FaceTracer(const Scene &scene);

  // Objects that the camera cannot see, or that are squashed flat, are left out.
  [[nodiscard]] static bool sees(const Object &object);

  // The nearest hit that the filter accepts.
  [[nodiscard]] std::optional<FaceHit> nearest(Vector3 origin, Vector3 direction,
                                               const Filter &accepts) const;
  // Offers the hits within reach, in no order, until one is accepted. Returns whether one was.
  bool any(Vector3 origin, Vector3 direction, float reach, const Filter &accepts) const;

  // Whether camera rays pass through it: it is the back of a single-sided face.
  [[nodiscard]] bool is_culled(const FaceHit &hit, Vector3 direction) const;

private:
  const Scene &scene_;
  util::EmbreeDevice device_;
  util::EmbreeScene top_;
};

} // namespace tandem::scene
