#include "scene/authored/renumbering.h"

namespace tandem::scene {
namespace {

bool renumber(const NewIndices &indices, Index &index) {
  const Index old = index;
  index = old < indices.size() ? indices[old] : old;
  return index != old;
}

} // namespace

NewIndices indices_of_kept(const std::vector<bool> &is_kept, std::size_t first) {
  NewIndices indices;
  indices.reserve(is_kept.size());
  for (const bool kept : is_kept) {
    indices.push_back(kept ? static_cast<Index>(first++) : NO_INDEX);
  }
  return indices;
}

bool Renumbering::apply(Mesh &mesh) const {
  bool has_changed = false;
  for (MaterialSlot &slot : mesh.slots) {
    has_changed = renumber(shaders, slot.shader) || has_changed;
  }
  return has_changed;
}

bool Renumbering::apply(Object &object) const {
  const bool has_changed = renumber(meshes, object.mesh);
  return renumber(instances, object.instances) || has_changed;
}

bool Renumbering::apply(Light &light) const {
  return renumber(shaders, light.shader);
}

bool Renumbering::apply(Group &group) const {
  return renumber(group_rigs, group.rig);
}

void Renumbering::apply(Rig &rig) const {
  for (Attachment &attachment : rig.attachments) {
    if (attachment.kind != AttachedKind::Camera) {
      renumber(attachment.kind == AttachedKind::Object ? objects : lights, attachment.index);
    }
  }
  for (Deformer &deformer : rig.deformers) {
    renumber(meshes, deformer.mesh);
  }
  std::erase_if(rig.attachments, [](const Attachment &held) { return held.index == NO_INDEX; });
  std::erase_if(rig.deformers, [](const Deformer &deformer) { return deformer.mesh == NO_INDEX; });
}

Usage::Usage(const Scene &scene, const std::vector<bool> &objects, const std::vector<bool> &lights)
    : meshes(scene.meshes.size()), instances(scene.instances.size()),
      shaders(scene.shaders.size()) {
  for (std::size_t i = 0; i < objects.size(); i++) {
    if (const Object &object = scene.objects[i]; objects[i]) {
      meshes[object.mesh] = true;
      if (object.instances != NO_INDEX) {
        instances[object.instances] = true;
      }
      for (const MaterialSlot &slot : scene.meshes[object.mesh].slots) {
        shaders[slot.shader] = true;
      }
    }
  }
  for (std::size_t i = 0; i < lights.size(); i++) {
    if (lights[i]) {
      shaders[scene.lights[i].shader] = true;
    }
  }
}

} // namespace tandem::scene
