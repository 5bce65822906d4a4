#include "scene/evaluate/evaluator.h"

#include "scene/model/deform.h"
#include "scene/stage/shutter.h"

namespace tandem::scene {
namespace {

// Each is a copy of the vertices and of the BVH. Blender's default is two.
constexpr int deformation_steps = 4;

// Replaces the items that `drivers` has an entry for by copies that `drive(copy, driver)` has
// changed. `input` is the revision of the drivers.
template <class Item, class Drivers, class Drive>
void replace_items(const std::vector<Item> &authored, const ListStamps &stamps, Revision input,
                   const Drivers &drivers, const Drive &drive, Replacements<Item> &result) {
  result.work.update({stamps.revision, input}, [&] {
    std::erase_if(result.entries,
                  [&](const auto &entry) { return !drivers.contains(entry.first); });
    for (const auto &driver : drivers) {
      auto &entry = result.entries[driver.first];
      const Stamp stamp = stamps.items[driver.first];
      entry.work.update({stamp.id, stamp.revision, input}, [&] {
        auto item = std::make_shared<Item>(authored[driver.first]);
        drive(*item, driver.second);
        entry.item = std::move(item);
      });
    }
  });
}

} // namespace

Setup Evaluator::setup_of(const Scene &scene) const {
  Setup setup = scene.setup;
  setup.shutter = spans_frames_ ? 2 : setup.shutter;
  return setup;
}

void Evaluator::pose_rig(const AuthoredScene &authored, const Stage &stage) {
  const Scene &scene = authored.scene();
  places_.clear();
  deformed_.clear();
  const Setup setup = setup_of(scene);
  if (setup.turntable_frames > 0) {
    for (const auto &[lamp, transform] : stage.added_light().lamps) {
      places_[AttachedKind::Light][lamp] = {stage.turn_at(setup) * transform};
    }
  }
  if (!stage.plays(setup)) {
    return;
  }
  const Rig &rig = scene.rig;
  const double frame = setup.frame.value_or(0);
  const Animated animated = animated_by(rig, stage.animations());
  // Pinning and removal change what hangs on the bones, but never the bones.
  moving_bones_.update({authored.stamps().frame}, [&] {
    pose_ = pose_at(rig, stage.animations(), frame / setup.frames_per_second);
    shutter_poses_.clear();
    for (const double moment : shutter_frames(setup, frame, deformation_steps)) {
      shutter_poses_.push_back(pose_at(rig, stage.animations(), moment / setup.frames_per_second));
    }
  });
  deformed_ = animated.meshes;
  std::ranges::sort(deformed_);
  const std::vector<std::vector<Matrix>> motions =
      trace_motions(rig, setup, stage.animations(), animated, frame);
  for (std::size_t i = 0; i < animated.attachments.size(); i++) {
    const Attachment &attachment = rig.attachments[animated.attachments[i]];
    places_[attachment.kind][attachment.index] = {place_of(attachment, pose_.places),
                                                  setup.shutter > 0 ? std::optional(motions[i])
                                                                    : std::nullopt};
  }
}

void Evaluator::place_items(const AuthoredScene &authored, const Stage &stage) {
  const Scene &scene = authored.scene();
  const SceneStamps &stamps = authored.stamps();
  const auto move = [](auto &placed, const Place &place) {
    placed.transform = place.transform;
    placed.motion = place.motion.value_or(placed.motion);
  };
  replace_items(scene.objects, stamps.objects, posing_.revision(), places_[AttachedKind::Object],
                move, objects_);
  replace_items(
      scene.cameras, stamps.cameras, posing_.revision(), places_[AttachedKind::Camera],
      [&](NamedCamera &named, const Place &place) { move(named.camera, place); }, cameras_);
  replace_items(
      scene.lights, stamps.lights, posing_.revision(), places_[AttachedKind::Light],
      [](Light &light, const Place &place) { light.transform = place.transform; }, lights_);
  turn_sky(authored, stage);
}

void Evaluator::deform_meshes(const AuthoredScene &authored) {
  std::map<Index, std::vector<const Deformer *>> deformers;
  for (const Deformer &deformer : authored.scene().rig.deformers) {
    if (std::ranges::binary_search(deformed_, deformer.mesh)) {
      deformers[deformer.mesh].push_back(&deformer);
    }
  }
  const auto drive = [&](Mesh &mesh, const std::vector<const Deformer *> &own) {
    const auto take = [&](const Pose &pose) {
      for (const Deformer *deformer : own) {
        deform(*deformer, pose.bones[deformer->bone].morph_weights, pose.places, mesh);
      }
    };
    mesh.motion.clear();
    for (const Pose &pose : shutter_poses_) {
      take(pose);
      mesh.motion.push_back({mesh.positions, mesh.normals});
    }
    if (std::ranges::adjacent_find(mesh.motion, std::not_equal_to()) == mesh.motion.end()) {
      mesh.motion.clear();
    }
    take(pose_);
  };
  replace_items(authored.scene().meshes, authored.stamps().meshes, moving_bones_.revision(),
                deformers, drive, meshes_);
}

void Evaluator::turn_sky(const AuthoredScene &authored, const Stage &stage) {
  const Scene &scene = authored.scene();
  std::map<Index, Matrix> turns;
  if (scene.setup.turntable_frames > 0 && !stage.added_light().skies.empty()) {
    turns[world_shader] = stage.turn_at(scene.setup);
  }
  replace_items(
      scene.shaders, authored.stamps().shaders, authored.stamps().frame, turns,
      [&](Shader &world, const Matrix &turn) { stage.added_light().turn_skies(world.graph, turn); },
      shaders_);
}

// The lens is the authored camera's, so that edits of it hold while the stage moves the camera.
void Evaluator::aim_camera(const AuthoredScene &authored, const Stage &stage) {
  const Scene &scene = authored.scene();
  camera_.reset();
  if (stage.moves_camera(scene.setup)) {
    const EvaluatedList<NamedCamera> cameras(scene.cameras, authored.stamps().cameras, &cameras_);
    const std::optional<std::size_t> chosen = stage.named_camera();
    Camera aimed = stage.camera_at(setup_of(scene), chosen ? &cameras[*chosen] : nullptr);
    camera_ = scene.camera;
    camera_->transform = aimed.transform;
    camera_->motion = std::move(aimed.motion);
  }
}

void Evaluator::update(const AuthoredScene &authored) {
  if (!authored.stage()) {
    *this = Evaluator(spans_frames_);
    return;
  }
  const Stage &stage = *authored.stage();
  const SceneStamps &stamps = authored.stamps();
  posing_.update({stamps.rig, stamps.frame}, [&] { pose_rig(authored, stage); });
  place_items(authored, stage);
  deform_meshes(authored);
  aiming_.update({stamps.camera, stamps.frame, cameras_.work.revision()},
                 [&] { aim_camera(authored, stage); });
}

EvaluatedScene Evaluator::view(const AuthoredScene &authored) const {
  const Scene &scene = authored.scene();
  const SceneStamps &stamps = authored.stamps();
  // The pointer owns nothing.
  EvaluatedScene view(scene, {std::shared_ptr<void>(), &stamps}, authored.has_shadow_catcher());
  view.shaders = {scene.shaders, stamps.shaders, &shaders_};
  view.meshes = {scene.meshes, stamps.meshes, &meshes_};
  view.objects = {scene.objects, stamps.objects, &objects_};
  view.lights = {scene.lights, stamps.lights, &lights_};
  view.cameras = {scene.cameras, stamps.cameras, &cameras_};
  view.motion_spans_frames = view.motion_spans_frames || spans_frames_;
  if (camera_) {
    view.camera = *camera_;
    view.camera_revision = aiming_.revision();
  }
  return view;
}

} // namespace tandem::scene
