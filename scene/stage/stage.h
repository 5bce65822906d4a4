// Carries out a scene's `setup`: poses it, and gives it a camera, light and ground. That is done
// once; what the Stage remembers tells the Evaluator how those move from frame to frame.
#pragma once

#include "scene/model/pose.h"
#include "scene/stage/lighting.h"
#include "util/log.h"

namespace tandem::scene {

// Throws an InputError if the setup names what the scene lacks, or if there is nothing to see.
void check_setup(const Scene &scene, const util::Place &file);

// What the Stage does to a model's faces, for one that joins another scene.
void part_coincident_faces(Scene &model, util::Log &log);

class Stage {
public:
  Stage(Scene &scene, util::Place file, util::Log &log);

  // Whether the rig moves anything.
  [[nodiscard]] bool plays(const Setup &setup) const;
  [[nodiscard]] std::span<const Index> animations() const { return animations_; }
  // Where the turntable takes the camera and our light, at the setup's frame.
  [[nodiscard]] Matrix turn_at(const Setup &setup) const;
  [[nodiscard]] const AddedLight &added_light() const { return added_light_; }

  [[nodiscard]] std::optional<std::size_t> named_camera() const { return named_camera_; }
  [[nodiscard]] bool moves_camera(const Setup &setup) const;
  // At the setup's frame. It needs the named camera as posed then, if there is one.
  [[nodiscard]] Camera camera_at(const Setup &setup, const NamedCamera *named) const;
  // In a few words.
  [[nodiscard]] const std::string &camera_description() const { return camera_description_; }

  // Frames the subject, or fits the named camera, for an image of another size.
  void resize(Scene &scene, int width, int height);
  // After an edit, these stay where the scene now has them. A turntable still turns the camera.
  void keep_camera(const Scene &scene);
  void keep_sky() { added_light_.skies.clear(); }
  // Also forgets those beyond the scene's `count` of lights. Returns whether any was ours.
  bool keep_lamps(std::span<const Index> indices, std::size_t count);
  // By the old index; NO_INDEX for a light that is gone.
  void renumber_lamps(std::span<const Index> indices);

private:
  // Returns whether an animation plays, and then leaves the scene at its start.
  bool pose_and_outline(Scene &scene, util::Log &log);
  void pose_scene(Scene &scene, double frame) const;
  [[nodiscard]] Matrix turn_at(const Setup &setup, double frame) const;
  [[nodiscard]] Camera camera_in(const Scene &scene) const;
  void set_in_motion(Camera &camera, const Setup &setup, const NamedCamera *named) const;
  void frame_subject(Camera &camera, const Setup &setup) const;
  void move_camera(Camera &camera, const Setup &setup) const;

  util::Place file_;
  Matrix from_stage_; // On the stage, Z is up.
  Outline subject_;
  Outline swept_subject_;       // On a turntable.
  Vector3 forward_ = {0, 1, 0}; // Of the automatic camera.
  std::vector<Index> animations_;
  Camera own_camera_; // The scene's, as it was read.
  std::optional<std::size_t> named_camera_;
  bool frames_subject_ = false;
  std::string camera_description_;
  AddedLight added_light_;
};

} // namespace tandem::scene
