// Carries out a scene's `setup`: poses it, and gives it a camera, light and ground.
#pragma once

#include "scene/stage/outline.h"
#include "util/log.h"

namespace tandem::scene {

// Throws an InputError if the setup names what the scene lacks, or if there is nothing to see.
void check_setup(const Scene &scene, const util::Place &file);

class Stage {
public:
  Stage() = default;
  Stage(Scene &scene, util::Place file, util::Log &log);

  // Call it again after changing the image's size.
  void aim_camera(Scene &scene) const;

  // Each in a few words.
  [[nodiscard]] const std::string &camera_description() const { return camera_description_; }
  // Empty if the scene is lit as its file says.
  [[nodiscard]] const std::string &added_light() const { return added_light_; }

private:
  void pose_and_outline(Scene &scene, util::Log &log);
  void frame_subject(Scene &scene) const;
  void move_camera(Camera &camera, const Setup &setup) const;

  util::Place file_;
  Matrix from_stage_; // On the stage, Z is up.
  Outline subject_;
  std::optional<std::size_t> named_camera_;
  bool frames_subject_ = false;
  std::string camera_description_;
  std::string added_light_;
};

} // namespace tandem::scene
