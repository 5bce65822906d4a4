#include "scene/stage/stage.h"

#include "scene/model/pose.h"
#include "scene/model/require.h"
#include "scene/stage/framing.h"
#include "scene/stage/lighting.h"
#include "util/choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace tandem::scene {
namespace {

constexpr float framing_field_of_view = 0.5f; // A 47 mm lens on 35 mm film.
constexpr std::size_t outline_points = 1 << 19;
constexpr int outlined_poses = 12;

template <class Named> std::vector<std::string> names_of(const std::vector<Named> &list) {
  std::vector<std::string> names(list.size());
  std::transform(list.begin(), list.end(), names.begin(), std::mem_fn(&Named::name));
  return names;
}

std::optional<std::size_t> chosen_camera(const Scene &scene, const util::Place &file) {
  const std::string &wish = scene.setup.camera;
  if (wish.empty()) {
    return scene.setup.needs_camera && !scene.cameras.empty() ? std::optional<std::size_t>(0)
                                                              : std::nullopt;
  }
  if (wish == "auto") {
    return std::nullopt;
  }
  return util::choose(wish, names_of(scene.cameras), "camera", file);
}

std::vector<Index> chosen_animations(const Scene &scene, const util::Place &file) {
  if (scene.setup.animation.empty()) {
    return default_animations(scene.rig);
  }
  return {static_cast<Index>(
      util::choose(scene.setup.animation, names_of(scene.rig.animations), "animation", file))};
}

// The shortest turn that takes Z there.
Matrix turn_up_to(Vector3 up) {
  const Vector3 axis = cross(Vector3{0, 0, 1}, up);
  return Matrix::rotation(std::atan2(double{norm(axis)}, double{up.z}),
                          is_zero(axis) ? Vector3{0, 1, 0} : axis);
}

void take_named_camera(Scene &scene, const NamedCamera &named) {
  int width = scene.camera.width;
  int height = scene.camera.height;
  if (!scene.setup.size_is_chosen && named.aspect > 0) {
    const auto longer = static_cast<float>(std::max(width, height));
    width = static_cast<int>(std::max(std::round(longer * std::min(named.aspect, 1.0f)), 1.0f));
    height = static_cast<int>(std::max(std::round(longer / std::max(named.aspect, 1.0f)), 1.0f));
  }
  Camera &camera = scene.camera = named.camera;
  camera.width = width;
  camera.height = height;
  if (width < height) {
    const float narrowing = static_cast<float>(width) / static_cast<float>(height);
    camera.field_of_view = 2 * std::atan(std::tan(camera.field_of_view / 2) * narrowing);
    if (camera.type == CameraType::Orthographic) {
      camera.transform = camera.transform * Matrix::scale({narrowing, narrowing, 1});
    }
  }
}

} // namespace

void check_setup(const Scene &scene, const util::Place &file) {
  const bool has_faces =
      std::any_of(scene.objects.begin(), scene.objects.end(), [&](const Object &object) {
        return !scene.meshes[object.mesh].triangles.empty();
      });
  require(has_faces || !scene.setup.needs_world, file,
          "it has no faces, so there is nothing to render; points and lines are not drawn");
  chosen_camera(scene, file);
  chosen_animations(scene, file);
}

Stage::Stage(Scene &scene, util::Place file, util::Log &log) : file_(std::move(file)) {
  check_setup(scene, file_);
  const Setup &setup = scene.setup;
  from_stage_ = setup.up ? turn_up_to(setup.from_file_axes.apply(*setup.up)) : Matrix{};
  named_camera_ = chosen_camera(scene, file_);
  frames_subject_ = !named_camera_ && (setup.needs_camera || !setup.camera.empty());
  camera_description_ = frames_subject_ ? "automatic" : "the file's";
  if (named_camera_) {
    const std::string &name = scene.cameras[*named_camera_].name;
    camera_description_ = name.empty() ? std::to_string(*named_camera_) : name;
  }
  camera_description_ += setup.look_from || setup.look_at ? ", moved" : "";
  pose_and_outline(scene, log);
  aim_camera(scene);
  added_light_ = light_scene(scene, subject_, from_stage_, log);
  if (setup.ground) {
    add_ground(scene, subject_, from_stage_, log);
  }
}

void Stage::pose_and_outline(Scene &scene, util::Log &log) {
  const Setup &setup = scene.setup;
  const Matrix to_stage = *from_stage_.inverse();
  const std::vector<Index> animations = chosen_animations(scene, file_);
  const bool plays = setup.frame || !setup.animation.empty();
  const bool needs_outline = frames_subject_ || setup.needs_world || setup.ground ||
                             setup.look_from || !setup.environment.empty() ||
                             setup.lamp_units == LampUnits::Automatic;
  if (!plays || animations.empty()) {
    if (plays) {
      log.info(file_.describe("nothing in it is animated, so every frame is the same"));
    }
    if (needs_outline) {
      subject_.add(scene, to_stage, outline_points);
    }
    return;
  }
  // The outline is that of the whole animation, so that camera and ground hold still through it.
  double length = 0;
  for (const Index animation : animations) {
    length = std::max(length, duration(scene.rig.animations[animation]));
  }
  for (int i = 0; i <= outlined_poses && needs_outline; i++) {
    pose(scene, animations, length * i / outlined_poses);
    subject_.add(scene, to_stage, outline_points / outlined_poses);
  }
  pose(scene, animations, setup.frame.value_or(0) / setup.frames_per_second);
}

void Stage::aim_camera(Scene &scene) const {
  const Setup &setup = scene.setup;
  if (named_camera_) {
    take_named_camera(scene, scene.cameras[*named_camera_]);
  }
  if (frames_subject_) {
    frame_subject(scene);
  } else if (setup.field_of_view) {
    require(scene.camera.type == CameraType::Perspective, file_,
            "only a perspective camera has a field of view to set");
    scene.camera.field_of_view = *setup.field_of_view;
  }
  if (setup.look_from || setup.look_at) {
    move_camera(scene.camera, setup);
  }
}

void Stage::frame_subject(Scene &scene) const {
  Camera &camera = scene.camera;
  camera = {.place = file_,
            .width = camera.width,
            .height = camera.height,
            .field_of_view = scene.setup.field_of_view.value_or(framing_field_of_view)};
  const float slope = std::tan(camera.field_of_view / 2) /
                      static_cast<float>(std::min(camera.width, camera.height));
  const Vector3 forward = flattering_direction(subject_);
  const Vector3 place = place_to_see(subject_, forward, slope * static_cast<float>(camera.width),
                                     slope * static_cast<float>(camera.height));
  camera.transform = from_stage_ * looking(place, forward);
  camera.near_clip = 1e-5f * subject_.size();
  camera.far_clip = 1e5f * subject_.size();
}

void Stage::move_camera(Camera &camera, const Setup &setup) const {
  const Matrix to_stage = *from_stage_.inverse();
  const Matrix from_user = to_stage * setup.from_file_axes;
  const Matrix &old = camera.transform;
  const Vector3 from =
      setup.look_from ? from_user.apply(*setup.look_from) : to_stage.apply(old.column(3));
  const Vector3 at = setup.look_at ? from_user.apply(*setup.look_at) : subject_.center();
  require(!is_zero(at - from), file_, "the camera cannot look at the very point it looks from");
  const Matrix view = from_stage_ * looking(from, at - from);
  // The camera keeps its size, and whether it mirrors the picture.
  const float handedness = old.determinant() > 0 ? -1.0f : 1.0f;
  const Vector3 scale = {norm(old.column(0)), norm(old.column(1)), norm(old.column(2))};
  const Matrix axes =
      camera.type == CameraType::Panorama
          ? Matrix::from_columns({0, 0, 1}, {handedness, 0, 0}, {0, 1, 0}, {0, 0, 0})
          : Matrix::scale({handedness, 1, 1});
  camera.transform = view * axes * Matrix::scale(scale);
  if (named_camera_) {
    // Its clipping was meant for where it stood.
    camera.far_clip = std::max(camera.far_clip, 1e5f * subject_.size());
  }
}

} // namespace tandem::scene
