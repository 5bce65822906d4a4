// Carries out a scene's `setup`: poses it, and gives it a camera, light and ground.
#pragma once

#include "scene/model/pose.h"
#include "scene/stage/lighting.h"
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

  // Moves the scene there, and notes in `changes` what the compiler must be told.
  void set_frame(Scene &scene, double frame, Changes &changes) const;

  // After an edit: the camera stays where it is now, and our light is no longer turned.
  void keep_camera(Scene &scene);
  void forget_added_light();

  // Each in a few words.
  [[nodiscard]] const std::string &camera_description() const { return camera_description_; }
  // Empty if the scene is lit as its file says.
  [[nodiscard]] const std::string &added_light() const { return added_light_.description; }
  [[nodiscard]] bool adds_environment() const { return added_light_.has_environment; }

private:
  // Returns whether an animation plays, and then leaves the scene at its start.
  bool pose_and_outline(Scene &scene, util::Log &log);
  void pose_at(Scene &scene, double frame) const;
  [[nodiscard]] Matrix turn_at(const Setup &setup, double frame) const;
  void set_camera_in_motion(Scene &scene) const;
  void frame_subject(Scene &scene) const;
  void move_camera(Camera &camera, const Setup &setup) const;

  util::Place file_;
  Matrix from_stage_; // On the stage, Z is up.
  Outline subject_;
  Outline swept_subject_;       // On a turntable.
  Vector3 forward_ = {0, 1, 0}; // Of the automatic camera.
  std::vector<Index> animations_;
  Animated animated_;
  Camera own_camera_; // The scene's, as it was read.
  std::optional<std::size_t> named_camera_;
  bool frames_subject_ = false;
  std::string camera_description_;
  AddedLight added_light_;
};

} // namespace tandem::scene
