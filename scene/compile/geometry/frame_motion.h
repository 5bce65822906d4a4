// Motion that spans frames: it blurs nothing, and only the passes of motion read it.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/evaluate/evaluated_scene.h"

namespace tandem::scene {

// From each vertex to where it is in the frame before, and in the frame after.
inline constexpr std::array offset_attributes = {"motion.before", "motion.after"};

class FrameMotion {
public:
  // If the scene's motion spans frames, its camera keeps still in the result, and its meshes have
  // offset_attributes in place of steps.
  EvaluatedScene update(const EvaluatedScene &scene);

private:
  CachedWork work_;
  Replacements<Mesh> meshes_;
};

// Appends to `motions` what takes the object's points, in the world, to the frames before and
// after. See position_in_frame().
kernel::KernelMotion append_frame_motion(const Object &object, kernel::FlatScene &flat);

// Appends the two of camera_in_frame(), and returns where they start.
kernel::uint append_other_cameras(const Camera &camera, kernel::FlatScene &flat);

} // namespace tandem::scene
