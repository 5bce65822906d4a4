// What one ray through the centre of each pixel meets, and the state of the scene in which it did.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/host/flat_scene.h"
#include "scene/evaluate/evaluated_scene.h"

#include <tandem/views.h>

namespace tandem::render {

struct SeenPoint {
  kernel::uint placement = NO_INDEX; // Into the compiled objects; none for the background.
  kernel::uint triangle = NO_INDEX;  // Of its mesh.
  float u = 0, v = 0;
  float distance = 0;
  scene::Vector3 position = {0, 0, 0}; // Of the background, the ray's direction.
  scene::Vector3 normal = {0, 0, 0};
};

// A copy, since the scene goes on to the next view.
struct MeshShape {
  std::vector<scene::Vector3> positions;
  std::vector<std::array<scene::Index, 3>> triangles; // None if they are not those that are traced.
};

struct SeenObject {
  scene::Id id = 0;
  LabelledInstance instance; // With the id of its first placement, if it is in no group.
  std::optional<scene::Matrix> world_to_group;
  scene::Matrix transform;
  std::shared_ptr<const std::vector<std::array<float, 12>>> instances;
  std::shared_ptr<const MeshShape> shape; // Only for flow.

  [[nodiscard]] std::size_t placements() const { return instances ? instances->size() : 1; }
  [[nodiscard]] scene::Matrix placement(std::size_t index) const;
};

struct Surfaces {
  kernel::KernelCamera camera{};
  scene::Matrix camera_to_world;
  std::vector<SeenPoint> points;
  std::vector<SeenObject> objects;
  std::vector<kernel::uint> first_placements; // Of each object.

  // The object's index, and which of its placements it is.
  [[nodiscard]] std::pair<std::size_t, std::size_t> owner_of(const SeenPoint &point) const;
};

// The lens is a pinhole, and the shutter is half way through. Rays pass what is less opaque than
// the film's `pass_alpha_threshold`. Views share the copies of what has not changed.
class SurfaceTracer {
public:
  explicit SurfaceTracer(bool keeps_shapes) : keeps_shapes_(keeps_shapes) {}

  Surfaces trace(const scene::EvaluatedScene &scene, const kernel::FlatScene &flat,
                 const kernel::HostTracer &tracer);

private:
  template <class Copy>
  using Copies = std::map<std::pair<scene::Id, scene::Revision>, std::shared_ptr<const Copy>>;

  std::vector<SeenObject> describe_objects(const scene::EvaluatedScene &scene,
                                           const kernel::FlatScene &flat);

  bool keeps_shapes_;
  Copies<MeshShape> shapes_;
  Copies<std::vector<std::array<float, 12>>> instances_;
};

} // namespace tandem::render
