#include "scene/compile/geometry/frame_motion.h"

#include <cmath>
#include <utility>

namespace tandem::scene {
namespace {

Mesh with_offsets_for_steps(Mesh mesh) {
  const std::vector<MotionStep> steps = std::exchange(mesh.motion, {});
  for (std::size_t frame = 0; frame < offset_attributes.size(); frame++) {
    const std::vector<Vector3> &then = (frame == 0 ? steps.front() : steps.back()).positions;
    if (then.empty()) {
      continue;
    }
    Attribute offsets = {offset_attributes[frame], Domain::Vertex, 3};
    offsets.values.reserve(3 * then.size());
    for (std::size_t i = 0; i < then.size(); i++) {
      const Vector3 offset = then[i] - mesh.positions[i];
      offsets.values.insert(offsets.values.end(), {offset.x, offset.y, offset.z});
    }
    mesh.attributes.push_back(std::move(offsets));
  }
  return mesh;
}

} // namespace

EvaluatedScene FrameMotion::update(const EvaluatedScene &scene) {
  if (!scene.motion_spans_frames) {
    *this = {};
    return scene;
  }
  work_.update({scene.meshes.revision()}, [&] {
    std::erase_if(meshes_.entries, [&](const auto &entry) {
      return entry.first >= scene.meshes.size() || scene.meshes[entry.first].motion.empty();
    });
    for (Index i = 0; i < scene.meshes.size(); i++) {
      if (!scene.meshes[i].motion.empty()) {
        auto &entry = meshes_.entries[i];
        entry.work.update({scene.meshes.id(i), scene.meshes.revision(i)}, [&] {
          entry.item = std::make_shared<Mesh>(with_offsets_for_steps(scene.meshes[i]));
        });
      }
    }
    meshes_.work.join({scene.meshes.revision()});
  });
  EvaluatedScene still = scene;
  still.meshes = scene.meshes.with_derived(meshes_);
  still.camera.motion.clear();
  still.camera.zoom.clear();
  return still;
}

kernel::KernelMotion append_frame_motion(const Object &object, kernel::FlatScene &flat) {
  const std::optional<Matrix> back = object.transform.inverse();
  if (!back) {
    return {};
  }
  flat.motions.push_back((object.motion.front() * *back).to_kernel());
  flat.motions.push_back((object.motion.back() * *back).to_kernel());
  return {static_cast<kernel::uint>(flat.motions.size() - 1), 0};
}

kernel::uint append_other_cameras(const Camera &camera, kernel::FlatScene &flat) {
  const auto first = static_cast<kernel::uint>(flat.motions.size());
  for (std::size_t frame = 0; frame < 2; frame++) {
    const Matrix &place = camera.motion.empty() ? camera.transform
                                                : camera.motion[frame * (camera.motion.size() - 1)];
    const float scale = camera.zoom.empty()
                            ? 1
                            : std::tan(camera.field_of_view / 2) / std::tan(camera.zoom[frame] / 2);
    const Matrix to_camera = place.inverse().value_or(Matrix::scale({}));
    flat.motions.push_back((Matrix::scale({scale, scale, 1}) * to_camera).to_kernel());
  }
  flat.written.motions.note(first, flat.motions.size());
  return first;
}

} // namespace tandem::scene
