#include "scene/import/gltf/gltf.h"

#include "scene/import/common.h"
#include "scene/import/far_models.h"
#include "scene/import/gltf/cameras_and_lamps.h"
#include "scene/import/gltf/extensions.h"
#include "scene/import/gltf/objects.h"
#include "util/choice.h"

namespace tandem::scene {
namespace gltf {
namespace {

std::vector<std::string> names_in(const Json &list) {
  std::vector<std::string> names;
  for (const Json &element : list.elements()) {
    names.push_back(element["name"].text(""));
  }
  return names;
}

// Absent if the file has none.
Json chosen_scene(const Json &root, const std::string &wish) {
  const Json scenes = root["scenes"];
  if (!wish.empty()) {
    return scenes.at(util::choose(wish, names_in(scenes), "scene", root.place()));
  }
  return root["scene"] && scenes.size() > 0 ? root["scene"].follow(scenes) : scenes.at(0);
}

// An animation of nothing that is shown stays in the list, so that each keeps its number.
void read_animations(Reading &reading, const Hierarchy &hierarchy,
                     const std::vector<Channel> &channels) {
  std::vector<Animation> &animations = reading.scene.rig.animations;
  for (std::string &name : names_in(reading.root()["animations"])) {
    animations.push_back({std::move(name)});
  }
  for (const Channel &channel : channels) {
    const Index bone = hierarchy.bone_for(channel);
    if (std::optional<Track> track =
            bone == NO_INDEX ? std::nullopt : read_track(reading, channel)) {
      track->bone = bone;
      animations[channel.animation].tracks.push_back(std::move(*track));
    }
  }
}

} // namespace
} // namespace gltf

Imported read_gltf(const std::filesystem::path &path, const ImportChoices &choices,
                   util::Log &log) {
  gltf::Document document(path, log);
  const gltf::Json root = document.root();
  gltf::check_extensions(root, log);
  Imported imported = {scene_for_model(UpAxis::Y), "glTF", gltf::names_in(root["scenes"]),
                       gltf::names_in(root.extension("KHR_materials_variants")["variants"])};
  gltf::Reading reading = {document, imported.scene, log};
  if (!choices.variant.empty()) {
    reading.variant = util::choose(choices.variant, imported.variants, "variant", root.place());
  }
  const std::vector<gltf::Channel> channels = gltf::find_channels(reading);
  gltf::Hierarchy hierarchy(reading, gltf::chosen_scene(root, choices.scene), channels);
  gltf::read_objects(reading, hierarchy);
  reading.materials.find_outlines();
  gltf::read_cameras(reading, hierarchy);
  gltf::read_lamps(reading, hierarchy);
  gltf::read_animations(reading, hierarchy, channels);
  come_to_rest(imported.scene, root.place(), log);
  imported.sources = document.buffer_files();
  for (std::size_t i = 0; i < root["images"].size(); i++) {
    const std::string uri = root["images"].at(i)["uri"].text("");
    if (!uri.empty() && !uri.starts_with("data:")) {
      imported.named_images.push_back(path.parent_path() / util::percent_decoded(uri));
    }
  }
  return imported;
}

} // namespace tandem::scene
