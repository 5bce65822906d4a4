#include "scene/stage/stage.h"

#include "scene/model/require.h"
#include "scene/stage/diagonals.h"
#include "scene/stage/doubled_faces.h"
#include "scene/stage/framing.h"
#include "scene/stage/shutter.h"
#include "util/choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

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
  return Matrix::rotation(std::atan2(double{length(axis)}, double{up.z}),
                          is_zero(axis) ? Vector3{0, 1, 0} : axis);
}

// For the image of `sized`, and at `place`.
Camera fitted_camera(const Camera &sized, const Setup &setup, const NamedCamera &named,
                     const Matrix &place) {
  int width = sized.width;
  int height = sized.height;
  if (!setup.size_is_chosen && named.aspect > 0) {
    const auto longer = static_cast<float>(std::max(width, height));
    width = static_cast<int>(std::max(std::round(longer * std::min(named.aspect, 1.0f)), 1.0f));
    height = static_cast<int>(std::max(std::round(longer / std::max(named.aspect, 1.0f)), 1.0f));
  }
  Camera camera = named.camera;
  camera.transform = place;
  camera.width = width;
  camera.height = height;
  if (width < height) {
    const float narrowing = static_cast<float>(width) / static_cast<float>(height);
    camera.field_of_view = 2 * std::atan(std::tan(camera.field_of_view / 2) * narrowing);
    if (camera.type == CameraType::Orthographic) {
      camera.transform = camera.transform * Matrix::scale({narrowing, narrowing, 1});
    }
  }
  return camera;
}

// A program that builds a scene may choose a lens, and leave the rest of the camera to the stage.
void keep_chosen_lens(const Camera &chosen, Camera &camera) {
  const Camera usual;
  const auto keep = [&](auto... members) {
    ((camera.*members = chosen.*members != usual.*members ? chosen.*members : camera.*members),
     ...);
  };
  keep(&Camera::type, &Camera::field_of_view, &Camera::shift_x, &Camera::shift_y,
       &Camera::frame_scale_x, &Camera::frame_scale_y, &Camera::near_clip, &Camera::far_clip,
       &Camera::aperture, &Camera::panorama, &Camera::distortion);
}

} // namespace

void check_setup(const Scene &scene, const util::Place &file) {
  const bool has_faces =
      std::any_of(scene.objects.begin(), scene.objects.end(), [&](const Object &object) {
        return scene.meshes[object.mesh].primitive_count() > 0 || scene.meshes[object.mesh].volume;
      });
  require(has_faces || !scene.setup.needs_world, file,
          "it has no faces, so there is nothing to render; points and lines are not drawn");
  chosen_camera(scene, file);
  chosen_animations(scene, file);
}

void part_coincident_faces(Scene &model, util::Log &log) {
  align_diagonals(model);
  separate_doubled_faces(model, FaceTracer(model), log);
}

Stage::Stage(Scene &scene, util::Place file, util::Log &log)
    : file_(std::move(file)), own_camera_(scene.camera) {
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
  if (setup.turntable_frames > 0 && !setup.frame) {
    scene.setup.frame = 1;
  }
  // Any other scene has a look of its own, or was built by a program: it is shown as it is.
  const bool is_model = setup.needs_world && !file_.file.empty();
  std::optional<FaceTracer> tracer;
  if (is_model) {
    align_diagonals(scene);
    separate_doubled_faces(scene, tracer.emplace(scene), log);
  }
  // View and light are planned at the start of an animation, so that all its frames agree.
  const bool is_posed = pose_and_outline(scene, log);
  if (is_posed && is_model) {
    tracer.emplace(scene);
  }
  forward_ = flattering_direction(subject_);
  if (is_model && frames_subject_) {
    forward_ = revealing_direction(subject_, *tracer, from_stage_, forward_);
  }
  if (setup.turntable_frames > 0) {
    swept_subject_ = subject_.swept();
  }
  // The light is set for the turntable's first frame, and then turned with the camera.
  const std::optional<double> frame = std::exchange(scene.setup.frame, 1);
  scene.camera = camera_in(scene);
  const LightPlan plan = plan_light(scene, tracer ? &*tracer : nullptr, subject_, from_stage_,
                                    frames_subject_ && !setup.look_from && !setup.look_at);
  if (is_posed) {
    tracer.reset();
    pose_scene(scene, frame.value_or(0));
    scene.camera = camera_in(scene);
  }
  added_light_ = light_scene(scene, plan, tracer ? &*tracer : nullptr, subject_, from_stage_, log);
  scene.setup.frame = frame;
  if (setup.turntable_frames > 0) {
    scene.camera = camera_in(scene);
    added_light_.turn(scene, turn_at(setup));
  }
  if (setup.ground) {
    add_ground(scene, subject_, from_stage_, log);
  }
  if (file_.file.empty()) {
    keep_chosen_lens(own_camera_, scene.camera);
  }
}

bool Stage::pose_and_outline(Scene &scene, util::Log &log) {
  const Setup &setup = scene.setup;
  const Matrix to_stage = *from_stage_.inverse();
  animations_ = chosen_animations(scene, file_);
  const bool is_asked_to_play = setup.frame || !setup.animation.empty();
  const bool needs_outline = frames_subject_ || setup.needs_world || setup.ground ||
                             setup.look_from || !setup.environment.empty() ||
                             setup.turntable_frames > 0 || setup.lamp_units == LampUnits::Automatic;
  if (setup.shutter > 0 && !is_asked_to_play) {
    log.warn(file_.describe("no frame was chosen, so nothing moves and the shutter blurs nothing"));
  }
  if (!plays(setup)) {
    if (is_asked_to_play && setup.turntable_frames == 0) {
      log.info(file_.describe("nothing in it is animated, so every frame is the same"));
    }
    if (needs_outline) {
      subject_.add(scene, to_stage, outline_points);
    }
    return false;
  }
  // The outline is that of the whole animation, so that camera and ground hold still through it.
  double length = 0;
  for (const Index animation : animations_) {
    length = std::max(length, duration(scene.rig.animations[animation]));
  }
  for (int i = 0; i <= outlined_poses && needs_outline; i++) {
    pose(scene, animations_, length * i / outlined_poses);
    subject_.add(scene, to_stage, outline_points / outlined_poses);
  }
  pose_scene(scene, 0);
  return true;
}

bool Stage::plays(const Setup &setup) const {
  return (setup.frame || !setup.animation.empty()) && !animations_.empty();
}

void Stage::pose_scene(Scene &scene, double frame) const {
  pose(scene, animations_, frame / scene.setup.frames_per_second);
  if (scene.setup.shutter == 0) {
    return;
  }
  const Animated animated = animated_by(scene.rig, animations_);
  const auto motions = trace_motions(scene.rig, scene.setup, animations_, animated, frame);
  for (std::size_t i = 0; i < motions.size(); i++) {
    const Attachment &attachment = scene.rig.attachments[animated.attachments[i]];
    if (attachment.kind == AttachedKind::Object) {
      scene.objects[attachment.index].motion = motions[i];
    } else if (attachment.kind == AttachedKind::Camera) {
      scene.cameras[attachment.index].camera.motion = motions[i];
    }
  }
}

Matrix Stage::turn_at(const Setup &setup) const {
  return turn_at(setup, setup.frame.value_or(1));
}

// The model keeps still, so that its BVH does too; the camera and our lights go round it.
Matrix Stage::turn_at(const Setup &setup, double frame) const {
  if (setup.turntable_frames == 0) {
    return {};
  }
  const double turns = (frame - 1) / setup.turntable_frames;
  const Matrix from_axis = from_stage_ * Matrix::translation(subject_.center());
  return from_axis *
         Matrix::rotation(-2 * std::numbers::pi * (turns - std::floor(turns)), {0, 0, 1}) *
         from_axis.inverse().value_or(Matrix{});
}

void Stage::set_in_motion(Camera &camera, const Setup &setup, const NamedCamera *named) const {
  const bool is_moved = setup.look_from || setup.look_at;
  const std::vector<double> frames = shutter_frames(setup, setup.frame.value_or(0));
  std::vector<Matrix> &motion = camera.motion;
  if (named != nullptr) {
    for (Matrix &place : motion) {
      Camera then = fitted_camera(camera, setup, *named, place);
      if (is_moved) {
        move_camera(then, setup);
      }
      place = then.transform;
    }
  } else if (is_moved) {
    motion.clear();
  }
  if (setup.turntable_frames > 0) {
    if (motion.size() != frames.size()) {
      motion.assign(frames.size(), camera.transform);
    }
    for (std::size_t i = 0; i < frames.size(); i++) {
      motion[i] = turn_at(setup, frames[i]) * motion[i];
    }
    camera.transform = turn_at(setup) * camera.transform;
  }
  simplify_motion(motion);
}

void Stage::keep_camera(const Scene &scene) {
  own_camera_ = scene.camera;
  named_camera_.reset();
  frames_subject_ = false;
  camera_description_ = "edited";
  if (const Setup &setup = scene.setup; setup.turntable_frames > 0) {
    own_camera_.transform = turn_at(setup, 2 - setup.frame.value_or(1)) * own_camera_.transform;
    own_camera_.motion.clear();
  }
}

bool Stage::keep_lamps(std::span<const Index> indices, std::size_t count) {
  return std::erase_if(added_light_.lamps, [&](const auto &lamp) {
           return lamp.first >= count || std::ranges::binary_search(indices, lamp.first);
         }) > 0;
}

void Stage::renumber_lamps(std::span<const Index> indices) {
  for (auto &[lamp, transform] : added_light_.lamps) {
    lamp = indices[lamp];
  }
  std::erase_if(added_light_.lamps, [](const auto &lamp) { return lamp.first == NO_INDEX; });
}

void Stage::resize(Scene &scene, int width, int height) {
  const float fitted_field_of_view = camera_in(scene).field_of_view;
  scene.setup.size_is_chosen = true;
  own_camera_.width = width;
  own_camera_.height = height;
  const Camera aimed = camera_in(scene);
  scene.camera.transform = aimed.transform;
  scene.camera.motion = aimed.motion;
  // Unless it was edited.
  if (scene.camera.field_of_view == fitted_field_of_view) {
    scene.camera.field_of_view = aimed.field_of_view;
  }
}

bool Stage::moves_camera(const Setup &setup) const {
  return named_camera_ || setup.turntable_frames > 0;
}

Camera Stage::camera_in(const Scene &scene) const {
  return camera_at(scene.setup, named_camera_ ? &scene.cameras[*named_camera_] : nullptr);
}

Camera Stage::camera_at(const Setup &setup, const NamedCamera *named) const {
  Camera camera = named != nullptr
                      ? fitted_camera(own_camera_, setup, *named, named->camera.transform)
                      : own_camera_;
  if (frames_subject_) {
    frame_subject(camera, setup);
  } else if (setup.field_of_view) {
    require(camera.type == CameraType::Perspective, file_,
            "only a perspective camera has a field of view to set");
    camera.field_of_view = *setup.field_of_view;
  }
  if (setup.look_from || setup.look_at) {
    move_camera(camera, setup);
  }
  set_in_motion(camera, setup, named);
  return camera;
}

void Stage::frame_subject(Camera &camera, const Setup &setup) const {
  camera = {.place = file_,
            .width = camera.width,
            .height = camera.height,
            .field_of_view = setup.field_of_view.value_or(framing_field_of_view)};
  const float slope = std::tan(camera.field_of_view / 2) /
                      static_cast<float>(std::min(camera.width, camera.height));
  const Vector3 place = place_to_see(setup.turntable_frames > 0 ? swept_subject_ : subject_,
                                     forward_, slope * static_cast<float>(camera.width),
                                     slope * static_cast<float>(camera.height));
  camera.transform = from_stage_ * looking(place, forward_);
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
  const Vector3 scale = {length(old.column(0)), length(old.column(1)), length(old.column(2))};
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
