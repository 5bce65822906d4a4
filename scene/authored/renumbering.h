// The new indices of a scene's items, when some are dropped, copied, or moved to another scene.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene {

// By the old index. NO_INDEX for an item that is dropped.
using NewIndices = std::vector<Index>;

// Those that are kept stay in order, from `first` on.
NewIndices indices_of_kept(const std::vector<bool> &is_kept, std::size_t first = 0);

// A list that is left empty keeps its indices.
struct Renumbering {
  NewIndices shaders, meshes, instances, objects, lights, group_rigs;

  // Each returns whether the item changed.
  bool apply(Mesh &mesh) const;
  bool apply(Object &object) const;
  bool apply(Light &light) const;
  bool apply(Group &group) const;
  // Also drops the attachments and deformers of what is dropped.
  void apply(Rig &rig) const;
};

// What some objects and lights need of their scene.
struct Usage {
  Usage(const Scene &scene, const std::vector<bool> &objects, const std::vector<bool> &lights);

  std::vector<bool> meshes, instances, shaders;
};

template <class Item>
std::vector<bool> members_of(std::uint32_t group, const std::vector<Item> &items) {
  std::vector<bool> is_member(items.size());
  std::transform(items.begin(), items.end(), is_member.begin(),
                 [&](const Item &item) { return item.group == group; });
  return is_member;
}

} // namespace tandem::scene
