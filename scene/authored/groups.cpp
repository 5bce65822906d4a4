#include "scene/authored/groups.h"

#include "kernel/layout/ray_kind.h"
#include "scene/model/deform.h"
#include "scene/model/node_files.h"
#include "util/choice.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::scene {
namespace {

constexpr Index all_rays = kernel::RAY_CAMERA | kernel::RAY_DIFFUSE | kernel::RAY_GLOSSY |
                           kernel::RAY_TRANSMISSION | kernel::RAY_VOLUME_SCATTER |
                           kernel::RAY_SHADOW | kernel::RAY_RAYCAST;

template <class Item> void append(AuthoredScene &scene, std::vector<Item> Scene::*list, Item item) {
  scene.set(list, (scene.scene().*list).size(), std::move(item));
}

template <class Item, class Change>
void change_members(AuthoredScene &scene, std::vector<Item> Scene::*list, std::uint32_t group,
                    const Change &change) {
  for (std::size_t i = 0; i < (scene.scene().*list).size(); i++) {
    if ((scene.scene().*list)[i].group == group) {
      Item member = (scene.scene().*list)[i];
      change(member);
      scene.set(list, i, std::move(member));
    }
  }
}

float mean_scale(const Matrix &transform) {
  return static_cast<float>(std::cbrt(std::abs(transform.determinant())));
}

// A lamp's size is in its fields.
Matrix lamp_at(const Matrix &group, const Matrix &place) {
  return group * place * Matrix::scale(kernel::splat3(1 / mean_scale(group)));
}

void move_member(Object &object, const Matrix &change) {
  object.transform = change * object.transform;
  for (Matrix &step : object.motion) {
    step = change * step;
  }
}

// Its power grows with its area, so that the group looks the same at any size.
void move_member(Light &light, const Matrix &change) {
  light.transform = lamp_at(change, light.transform);
  if (const float scale = mean_scale(change); light.type != LightType::Sun) {
    light.radius *= scale;
    light.width *= scale;
    light.height *= scale;
    light.strength = light.strength * (light.normalize ? scale * scale : 1);
  }
}

std::vector<Index> animations_of(const Rig &rig, const Group &group) {
  if (group.animation.empty()) {
    return default_animations(rig);
  }
  std::vector<std::string> names(rig.animations.size());
  std::ranges::transform(rig.animations, names.begin(), &Animation::name);
  return {static_cast<Index>(util::choose(group.animation, names, "animation", {}))};
}

void pose_members(AuthoredScene &authored, const Group &group, std::span<const Index> animations) {
  const Scene &scene = authored.scene();
  const Rig &rig = scene.group_rigs[group.rig];
  const Pose pose =
      pose_at(rig, group.time ? animations : std::span<const Index>(), group.time.value_or(0));
  for (const Attachment &attachment : rig.attachments) {
    const Matrix place = place_of(attachment, pose.places);
    if (attachment.kind == AttachedKind::Object) {
      Object object = scene.objects[attachment.index];
      object.transform = group.transform * place;
      authored.set(&Scene::objects, attachment.index, std::move(object));
    } else if (attachment.kind == AttachedKind::Light) {
      Light light = scene.lights[attachment.index];
      light.transform = lamp_at(group.transform, place);
      authored.set(&Scene::lights, attachment.index, std::move(light));
    }
  }
  for (const Deformer &deformer : rig.deformers) {
    Mesh mesh = scene.meshes[deformer.mesh];
    deform(deformer, pose.bones[deformer.bone].morph_weights, pose.places, mesh);
    authored.set(&Scene::meshes, deformer.mesh, std::move(mesh));
  }
}

// Two models, or two copies of one, may call different images by the same name.
void set_files_apart(const Scene &scene, Scene &model, std::uint32_t group) {
  const auto is_taken = [&](const auto &entry) {
    return scene.files.contains(entry.first) || scene.images.contains(entry.first);
  };
  if (std::ranges::any_of(model.files, is_taken) || std::ranges::any_of(model.images, is_taken)) {
    prefix_own_files(model, fmt::format("group {}/", group));
  }
}

template <class Item>
void take_named(AuthoredScene &scene, std::map<std::string, Item> Scene::*map, Scene &model,
                const std::string &name) {
  if (auto entry = (model.*map).extract(name)) {
    scene.set(map, name, std::move(entry.mapped()));
  }
}

void take_shaders(AuthoredScene &scene, Scene &model, const std::vector<bool> &is_used,
                  std::uint32_t group) {
  std::set<std::string> files;
  for (std::size_t i = 0; i < is_used.size(); i++) {
    if (is_used[i]) {
      files.merge(files_named_by(model.shaders[i], model));
      model.shaders[i].group = group;
      append(scene, &Scene::shaders, std::move(model.shaders[i]));
    }
  }
  for (const std::string &name : files) {
    take_named(scene, &Scene::files, model, name);
    take_named(scene, &Scene::images, model, name);
  }
}

// Makes a group in its own space, at rest and shown, and returns its index.
Index start_group(AuthoredScene &scene, std::uint32_t id) {
  append(scene, &Scene::groups, Group{.id = id});
  return static_cast<Index>(scene.scene().groups.size() - 1);
}

void give_rig(AuthoredScene &scene, Index index, Rig rig) {
  Group group = scene.scene().groups[index];
  group.rig = scene.add_group_rig(std::move(rig));
  scene.set(&Scene::groups, index, std::move(group));
}

} // namespace

Index add_empty_group(AuthoredScene &scene, Group group) {
  return add_model(scene, {}, std::move(group));
}

Index add_model(AuthoredScene &scene, Scene model, Group group) {
  const Scene &host = scene.scene();
  validate_placement(group);
  animations_of(model.rig, group);
  group.id = scene.new_group_id();
  set_files_apart(host, model, group.id);
  const std::vector<bool> objects(model.objects.size(), true);
  const std::vector<bool> lights(model.lights.size(), true);
  const Usage used(model, objects, lights);
  const Renumbering renumbering = {indices_of_kept(used.shaders, host.shaders.size()),
                                   indices_of_kept(used.meshes, host.meshes.size()),
                                   indices_of_kept(used.instances, host.instances.size()),
                                   indices_of_kept(objects, host.objects.size()),
                                   indices_of_kept(lights, host.lights.size())};
  take_shaders(scene, model, used.shaders, group.id);
  for (std::size_t i = 0; i < model.meshes.size(); i++) {
    if (used.meshes[i]) {
      renumbering.apply(model.meshes[i]);
      append(scene, &Scene::meshes, std::move(model.meshes[i]));
    }
  }
  for (std::size_t i = 0; i < model.instances.size(); i++) {
    if (used.instances[i]) {
      append(scene, &Scene::instances, std::move(model.instances[i]));
    }
  }
  const Index index = start_group(scene, group.id);
  // Among others, it must come, move and go without their BVH being built again.
  const bool is_alone = host.objects.empty();
  for (Object &object : model.objects) {
    renumbering.apply(object);
    object.group = group.id;
    object.is_loose = object.is_loose || !is_alone;
    append(scene, &Scene::objects, std::move(object));
  }
  for (Light &light : model.lights) {
    renumbering.apply(light);
    light.group = group.id;
    append(scene, &Scene::lights, std::move(light));
  }
  if (!model.rig.animations.empty()) {
    std::erase_if(model.rig.attachments,
                  [](const Attachment &held) { return held.kind == AttachedKind::Camera; });
    renumbering.apply(model.rig);
    give_rig(scene, index, std::move(model.rig));
  }
  group.rig = host.groups[index].rig;
  set_group(scene, index, group);
  return index;
}

Index add_instance(AuthoredScene &scene, Index original) {
  const Scene &host = scene.scene();
  Group group = host.groups[original];
  const std::vector<bool> objects = members_of(group.id, host.objects);
  const std::vector<bool> lights = members_of(group.id, host.lights);
  Renumbering renumbering = {.meshes = indices_of_kept(std::vector(host.meshes.size(), true)),
                             .objects = indices_of_kept(objects, host.objects.size()),
                             .lights = indices_of_kept(lights, host.lights.size())};
  group.id = scene.new_group_id();
  Rig rig = group.rig != NO_INDEX ? host.group_rigs[group.rig] : Rig();
  for (const Deformer &deformer : rig.deformers) {
    renumbering.meshes[deformer.mesh] = static_cast<Index>(host.meshes.size());
    append(scene, &Scene::meshes, host.meshes[deformer.mesh]);
  }
  append(scene, &Scene::groups, group);
  const auto copy_members = [&]<class Item>(std::vector<Item> Scene::*list,
                                            const std::vector<bool> &is_member) {
    for (std::size_t i = 0; i < is_member.size(); i++) {
      if (is_member[i]) {
        Item member = (host.*list)[i];
        renumbering.apply(member);
        member.group = group.id;
        if constexpr (std::is_same_v<Item, Object>) {
          member.is_loose = true;
        }
        append(scene, list, std::move(member));
      }
    }
  };
  copy_members(&Scene::objects, objects);
  copy_members(&Scene::lights, lights);
  const auto index = static_cast<Index>(host.groups.size() - 1);
  if (group.rig != NO_INDEX) {
    renumbering.apply(rig);
    give_rig(scene, index, std::move(rig));
  }
  return index;
}

void set_group(AuthoredScene &scene, Index index, const Group &edited) {
  const Group old = scene.scene().groups[index];
  if (edited.id != old.id || edited.rig != old.rig) {
    throw util::Error("a group's id and rig can be read, but not changed");
  }
  const Rig none;
  const std::vector<Index> animations =
      animations_of(old.rig != NO_INDEX ? scene.scene().group_rigs[old.rig] : none, edited);
  scene.set(&Scene::groups, index, edited);
  const auto for_members = [&](const auto &change) {
    change_members(scene, &Scene::objects, old.id, change);
    change_members(scene, &Scene::lights, old.id, change);
  };
  if (edited.transform != old.transform) {
    const Matrix change = edited.transform * old.transform.inverse().value_or(Matrix{});
    for_members([&](auto &member) { move_member(member, change); });
  }
  if (edited.hidden != old.hidden) {
    for_members([&](auto &member) {
      if (edited.hidden) {
        member.hidden_from_when_shown = member.hidden_from;
      }
      member.hidden_from = edited.hidden ? all_rays : member.hidden_from_when_shown;
    });
  }
  if (old.rig != NO_INDEX && (edited.time != old.time || edited.animation != old.animation)) {
    pose_members(scene, edited, animations);
  }
}

void remove_group(AuthoredScene &authored, Index index) {
  const Scene &scene = authored.scene();
  const Group group = scene.groups[index];
  std::vector<bool> objects = members_of(group.id, scene.objects);
  std::vector<bool> lights = members_of(group.id, scene.lights);
  Usage by_it(scene, objects, lights);
  objects.flip();
  lights.flip();
  Usage kept(scene, objects, lights);
  for (std::size_t i = 0; i < scene.meshes.size(); i++) {
    kept.meshes[i] = kept.meshes[i] || !by_it.meshes[i];
    for (const MaterialSlot &slot : scene.meshes[i].slots) {
      kept.shaders[slot.shader] = kept.shaders[slot.shader] || kept.meshes[i];
    }
  }
  for (std::size_t i = 0; i < scene.instances.size(); i++) {
    kept.instances[i] = kept.instances[i] || !by_it.instances[i];
  }
  std::set<std::string> freed_files;
  std::set<std::string> kept_files;
  for (std::size_t i = 0; i < scene.shaders.size(); i++) {
    const std::uint32_t bringer = scene.shaders[i].group;
    const bool is_left_over =
        bringer == group.id || (bringer != 0 && find_group(scene.groups, bringer) == nullptr);
    kept.shaders[i] = kept.shaders[i] || !is_left_over || i <= world_shader;
    (kept.shaders[i] ? kept_files : freed_files).merge(files_named_by(scene.shaders[i], scene));
  }
  std::vector<bool> rigs(scene.group_rigs.size(), true);
  if (group.rig != NO_INDEX) {
    rigs[group.rig] = false;
  }
  authored.remove({indices_of_kept(kept.shaders), indices_of_kept(kept.meshes),
                   indices_of_kept(kept.instances), indices_of_kept(objects),
                   indices_of_kept(lights), indices_of_kept(rigs)},
                  index);
  for (const std::string &name : freed_files) {
    if (!kept_files.contains(name)) {
      authored.remove_file(name);
    }
  }
}

} // namespace tandem::scene
