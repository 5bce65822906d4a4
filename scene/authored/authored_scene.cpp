#include "scene/authored/authored_scene.h"

namespace tandem::scene {
namespace {

auto &stamps_of(SceneStamps &all, std::vector<Shader> Scene::*) {
  return all.shaders;
}
auto &stamps_of(SceneStamps &all, std::vector<Mesh> Scene::*) {
  return all.meshes;
}
auto &stamps_of(SceneStamps &all, std::vector<Instances> Scene::*) {
  return all.instances;
}
auto &stamps_of(SceneStamps &all, std::vector<Object> Scene::*) {
  return all.objects;
}
auto &stamps_of(SceneStamps &all, std::vector<Light> Scene::*) {
  return all.lights;
}
auto &stamps_of(SceneStamps &all, std::vector<NamedCamera> Scene::*) {
  return all.cameras;
}
auto &stamps_of(SceneStamps &all, std::vector<Group> Scene::*) {
  return all.groups;
}
auto &stamps_of(SceneStamps &all, decltype(&Scene::images)) {
  return all.images;
}
auto &stamps_of(SceneStamps &all, decltype(&Scene::files)) {
  return all.files;
}
auto &stamps_of(SceneStamps &all, World Scene::*) {
  return all.world;
}
auto &stamps_of(SceneStamps &all, Camera Scene::*) {
  return all.camera;
}
auto &stamps_of(SceneStamps &all, Film Scene::*) {
  return all.film;
}
auto &stamps_of(SceneStamps &all, Integrator Scene::*) {
  return all.integrator;
}
auto &stamps_of(SceneStamps &all, OutputSettings Scene::*) {
  return all.output;
}
auto &stamps_of(SceneStamps &all, Bake Scene::*) {
  return all.bake;
}

template <class Item>
void stamp_all(const std::vector<Item> &items, Revision revision, ListStamps &stamps) {
  stamps.revision = revision;
  stamps.items.resize(items.size());
  Id id = next_revision(items.size());
  for (Stamp &stamp : stamps.items) {
    stamp = {stamp.id != 0 ? stamp.id : id++, revision};
  }
}

template <class Item>
void stamp_all(const std::map<std::string, Item> &items, Revision revision, MapStamps &stamps) {
  stamps = {revision};
  for (const auto &entry : items) {
    stamps.entries.emplace_hint(stamps.entries.end(), entry.first, revision);
  }
}

// Afterwards `value` has what `place` had. The check sees the scene with the new value in place.
template <class Value, class Check>
void swap_checked(Value &place, Value &value, const Check &check) {
  std::swap(place, value);
  try {
    check();
  } catch (...) {
    std::swap(place, value);
    throw;
  }
}

NewIndices all_but(Index dropped, std::size_t count) {
  std::vector<bool> is_kept(count, true);
  if (dropped != NO_INDEX) {
    is_kept.at(dropped) = false;
  }
  return indices_of_kept(is_kept);
}

} // namespace

SceneStamps stamps_for(const Scene &scene) {
  const Revision now = next_revision();
  SceneStamps stamps = {now, now};
  stamps.world = stamps.camera = stamps.film = stamps.integrator = now;
  stamps.output = stamps.rig = stamps.frame = stamps.bake = now;
  stamp_all(scene.shaders, now, stamps.shaders);
  stamp_all(scene.meshes, now, stamps.meshes);
  stamp_all(scene.instances, now, stamps.instances);
  stamp_all(scene.objects, now, stamps.objects);
  stamp_all(scene.lights, now, stamps.lights);
  stamp_all(scene.cameras, now, stamps.cameras);
  stamp_all(scene.groups, now, stamps.groups);
  stamp_all(scene.images, now, stamps.images);
  stamp_all(scene.files, now, stamps.files);
  return stamps;
}

AuthoredScene::AuthoredScene(Scene scene, std::optional<Stage> stage)
    : scene_(std::move(scene)), stamps_(stamps_for(scene_)), stage_(std::move(stage)) {
  count_catchers();
  last_group_id_ = scene_.groups.empty() ? 0 : scene_.groups.back().id;
  for (const Shader &shader : scene_.shaders) {
    last_group_id_ = std::max(last_group_id_, shader.group);
  }
}

std::vector<Rig *> AuthoredScene::rigs() {
  std::vector<Rig *> all = {&scene_.rig};
  for (Rig &rig : scene_.group_rigs) {
    all.push_back(&rig);
  }
  return all;
}

void AuthoredScene::count_catchers() {
  catchers_ = std::ranges::count_if(scene_.objects, &Object::catches_shadows);
}

template <class Item>
void AuthoredScene::set(std::vector<Item> Scene::*list, std::size_t index, Item item) {
  std::vector<Item> &items = scene_.*list;
  ListStamps &stamps = stamps_of(stamps_, list);
  const std::size_t count = items.size();
  try {
    items.resize(std::max(count, index + 1));
    stamps.items.resize(items.size());
    swap_checked(items[index], item, [&] { validate(scene_, items[index]); });
  } catch (...) {
    items.resize(count);
    stamps.items.resize(count);
    throw;
  }
  stamps.revision = raise();
  stamps.items[index] = {index < count ? stamps.items[index].id : next_revision(), stamps.revision};
  if constexpr (std::is_same_v<Item, Object>) {
    catchers_ += (items[index].catches_shadows ? 1 : 0) - (item.catches_shadows ? 1 : 0);
  }
}

template <class Item>
void AuthoredScene::set(std::vector<Item> Scene::*list, std::vector<Item> items) {
  if (items.size() < (scene_.*list).size() &&
      (!scene_.rig.attachments.empty() || !scene_.group_rigs.empty())) {
    throw util::Error("the scene's animation goes by the places in this list, so it cannot be "
                      "shortened; objects and lights can be removed one by one");
  }
  swap_checked(scene_.*list, items, [&] { validate(scene_); });
  stamp_all(scene_.*list, raise(), stamps_of(stamps_, list));
  count_catchers();
}

template <class Item>
void AuthoredScene::set(std::map<std::string, Item> Scene::*map, const std::string &name,
                        Item item) {
  if constexpr (std::is_same_v<Item, util::Raster>) {
    validate(name, item);
  }
  (scene_.*map)[name] = std::move(item);
  MapStamps &stamps = stamps_of(stamps_, map);
  stamps.entries[name] = stamps.revision = raise();
}

template <class Item>
void AuthoredScene::set(std::map<std::string, Item> Scene::*map,
                        std::map<std::string, Item> items) {
  swap_checked(scene_.*map, items, [&] { validate(scene_); });
  stamp_all(scene_.*map, raise(), stamps_of(stamps_, map));
}

template <class Part> void AuthoredScene::set(Part Scene::*part, Part value) {
  swap_checked(scene_.*part, value, [&] { validate_settings(scene_); });
  stamps_of(stamps_, part) = raise();
}

#define FOR_LIST(Item)                                                                             \
  template void AuthoredScene::set(std::vector<Item> Scene::*, std::size_t, Item);                 \
  template void AuthoredScene::set(std::vector<Item> Scene::*, std::vector<Item>);
#define FOR_MAP(Item)                                                                              \
  template void AuthoredScene::set(std::map<std::string, Item> Scene::*, const std::string &,      \
                                   Item);                                                          \
  template void AuthoredScene::set(std::map<std::string, Item> Scene::*,                           \
                                   std::map<std::string, Item>);
#define FOR_PART(Part) template void AuthoredScene::set(Part Scene::*, Part);
FOR_LIST(Shader)
FOR_LIST(Mesh)
FOR_LIST(Instances)
FOR_LIST(Object)
FOR_LIST(Light)
FOR_LIST(NamedCamera)
FOR_LIST(Group)
FOR_MAP(util::Raster)
FOR_MAP(std::string)
FOR_PART(World)
FOR_PART(Camera)
FOR_PART(Film)
FOR_PART(Integrator)
FOR_PART(OutputSettings)
FOR_PART(Bake)
#undef FOR_LIST
#undef FOR_MAP
#undef FOR_PART

// An item that refers to others by new indices has changed. One that has only moved has not.
template <class Item>
void AuthoredScene::renumber(std::vector<Item> Scene::*list, const NewIndices &own,
                             const Renumbering &all) {
  std::vector<Item> &items = scene_.*list;
  ListStamps &stamps = stamps_of(stamps_, list);
  const Revision now = raise();
  std::size_t count = 0;
  for (std::size_t i = 0; i < items.size(); i++) {
    if (i < own.size() && own[i] == NO_INDEX) {
      stamps.revision = now;
      continue;
    }
    if constexpr (requires { all.apply(items[i]); }) {
      if (all.apply(items[i])) {
        stamps.revision = stamps.items[i].revision = now;
      }
    }
    if (count != i) {
      items[count] = std::move(items[i]);
      stamps.items[count] = stamps.items[i];
    }
    count++;
  }
  items.resize(count);
  stamps.items.resize(count);
}

void AuthoredScene::remove(const Renumbering &renumbering, Index group) {
  if (Index &baked = scene_.bake.object; baked < renumbering.objects.size()) {
    if (renumbering.objects[baked] == NO_INDEX) {
      throw util::Error("it is the object that is baked");
    }
    baked = renumbering.objects[baked];
  }
  renumber(&Scene::shaders, renumbering.shaders, renumbering);
  renumber(&Scene::meshes, renumbering.meshes, renumbering);
  renumber(&Scene::instances, renumbering.instances, renumbering);
  renumber(&Scene::objects, renumbering.objects, renumbering);
  renumber(&Scene::lights, renumbering.lights, renumbering);
  renumber(&Scene::groups, all_but(group, scene_.groups.size()), renumbering);
  for (std::size_t i = renumbering.group_rigs.size(); i-- > 0;) {
    if (renumbering.group_rigs[i] == NO_INDEX) {
      scene_.group_rigs.erase(scene_.group_rigs.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  for (Rig *rig : rigs()) {
    renumbering.apply(*rig);
  }
  if (stage_ && !renumbering.lights.empty()) {
    stage_->renumber_lamps(renumbering.lights);
  }
  count_catchers();
  stamps_.rig = raise();
}

void AuthoredScene::remove_object(Index index) {
  remove({.objects = all_but(index, scene_.objects.size())});
}

void AuthoredScene::remove_light(Index index) {
  remove({.lights = all_but(index, scene_.lights.size())});
}

void AuthoredScene::remove_file(const std::string &name) {
  const auto erase = [&](auto &entries, MapStamps &stamps) {
    if (entries.erase(name) > 0) {
      stamps.entries.erase(name);
      stamps.revision = raise();
    }
  };
  erase(scene_.images, stamps_.images);
  erase(scene_.files, stamps_.files);
}

Index AuthoredScene::copy_mesh(Index index) {
  const auto copy = static_cast<Index>(scene_.meshes.size());
  set(&Scene::meshes, copy, scene_.meshes[index]);
  for (Rig *rig : rigs()) {
    if (const auto found = std::ranges::find(rig->deformers, index, &Deformer::mesh);
        found != rig->deformers.end()) {
      rig->deformers.emplace_back(Deformer(*found)).mesh = copy;
      stamps_.rig = raise();
    }
  }
  return copy;
}

Index AuthoredScene::add_group_rig(Rig rig) {
  validate_rig(scene_, rig);
  scene_.group_rigs.push_back(std::move(rig));
  raise();
  return static_cast<Index>(scene_.group_rigs.size() - 1);
}

// What the animations leave alone goes to its rest pose, as if the scene had been staged at a
// frame.
void AuthoredScene::start_playing() {
  pose(scene_, {}, 0);
  const auto touch = [now = raise()](ListStamps &list, Index index) {
    list.revision = list.items[index].revision = now;
  };
  for (const Attachment &attachment : scene_.rig.attachments) {
    touch(attachment.kind == AttachedKind::Object  ? stamps_.objects
          : attachment.kind == AttachedKind::Light ? stamps_.lights
                                                   : stamps_.cameras,
          attachment.index);
  }
  for (const Deformer &deformer : scene_.rig.deformers) {
    touch(stamps_.meshes, deformer.mesh);
  }
}

void AuthoredScene::set_frame(std::optional<double> frame) {
  const bool has_played = stage_ && stage_->plays(scene_.setup);
  scene_.setup.frame = frame;
  stamps_.frame = raise();
  if (stage_ && !has_played && stage_->plays(scene_.setup)) {
    start_playing();
  }
}

void AuthoredScene::set_size(int width, int height) {
  if (stage_) {
    stage_->resize(scene_, width, height);
  }
  scene_.setup.size_is_chosen = true;
  scene_.camera.width = width;
  scene_.camera.height = height;
  stamps_.camera = raise();
}

void AuthoredScene::detach(AttachedKind kind, std::span<const Index> indices) {
  const auto is_pinned = [&](const Attachment &attachment) {
    return attachment.kind == kind && std::ranges::binary_search(indices, attachment.index);
  };
  for (Rig *rig : rigs()) {
    if (!indices.empty() && std::erase_if(rig->attachments, is_pinned) > 0) {
      stamps_.rig = raise();
    }
  }
}

void AuthoredScene::pin(std::vector<Object> Scene::*, std::span<const Index> indices) {
  detach(AttachedKind::Object, indices);
}

void AuthoredScene::pin(std::vector<Light> Scene::*, std::span<const Index> indices) {
  detach(AttachedKind::Light, indices);
  if (stage_ && stage_->keep_lamps(indices, scene_.lights.size())) {
    stamps_.rig = raise();
  }
}

void AuthoredScene::pin(std::vector<NamedCamera> Scene::*, std::span<const Index> indices) {
  detach(AttachedKind::Camera, indices);
}

void AuthoredScene::pin(std::vector<Mesh> Scene::*, std::span<const Index> indices) {
  const auto is_pinned = [&](const Deformer &deformer) {
    return std::ranges::binary_search(indices, deformer.mesh);
  };
  for (Rig *rig : rigs()) {
    if (!indices.empty() && std::erase_if(rig->deformers, is_pinned) > 0) {
      stamps_.rig = raise();
    }
  }
}

void AuthoredScene::pin(std::vector<Shader> Scene::*, std::span<const Index> indices) {
  if (stage_ && std::ranges::binary_search(indices, world_shader)) {
    stage_->keep_sky();
  }
}

void AuthoredScene::pin_camera() {
  Setup &setup = scene_.setup;
  setup.needs_camera = false;
  setup.look_from = setup.look_at = std::nullopt;
  setup.field_of_view.reset();
  if (stage_) {
    stage_->keep_camera(scene_);
  }
  stamps_.camera = raise();
}

} // namespace tandem::scene
