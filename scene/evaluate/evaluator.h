// From the authored scene to the evaluated one: poses the rig, deforms meshes, and turns the
// turntable. Each result is a pure function of authored items, cached by their revisions.
#pragma once

#include "scene/authored/authored_scene.h"
#include "scene/evaluate/evaluated_scene.h"

namespace tandem::scene {

class Evaluator {
public:
  // With `spans_frames`, what is animated gets its motion from the frame before to the one after.
  explicit Evaluator(bool spans_frames = false) : spans_frames_(spans_frames) {}

  // Throws an InputError if the camera cannot be aimed at this frame.
  void update(const AuthoredScene &authored);
  // The scene must be as update() last saw it.
  [[nodiscard]] EvaluatedScene view(const AuthoredScene &authored) const;

private:
  // Where the rig puts an animated object, light or camera.
  struct Place {
    Matrix transform;
    std::optional<std::vector<Matrix>> motion; // Only if the shutter is open.
  };
  using Places = std::map<Index, Place>;

  [[nodiscard]] Setup setup_of(const Scene &scene) const;
  void pose_rig(const AuthoredScene &authored, const Stage &stage);
  void place_items(const AuthoredScene &authored, const Stage &stage);
  void deform_meshes(const AuthoredScene &authored);
  void turn_sky(const AuthoredScene &authored, const Stage &stage);
  void aim_camera(const AuthoredScene &authored, const Stage &stage);

  bool spans_frames_;
  CachedWork posing_;
  CachedWork moving_bones_;
  Pose pose_;
  std::vector<Pose> shutter_poses_; // For the steps of what deforms.
  std::map<AttachedKind, Places> places_;
  std::vector<Index> deformed_;

  Replacements<Shader> shaders_;
  Replacements<Mesh> meshes_;
  Replacements<Object> objects_;
  Replacements<Light> lights_;
  Replacements<NamedCamera> cameras_;
  CachedWork aiming_;
  std::optional<Camera> camera_;
};

} // namespace tandem::scene
