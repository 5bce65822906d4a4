// Objects and lights that are placed, hidden, posed and labelled as one, such as a loaded model.
#pragma once

#include "scene/model/mesh.h"

namespace tandem::scene {

// Its members name it by its id, and have their transforms in the world, as any others do. So
// nothing that renders knows of groups: to change one is to change its members.
struct Group {
  std::uint32_t id = 0; // Above zero, and above those of the groups before it.
  std::string name;
  int class_id = 0;
  std::string class_name;
  Matrix transform; // From its own space to the world.
  bool hidden = false;
  Index rig = NO_INDEX;  // Into the scene's `group_rigs`. It places things in the group's space.
  std::string animation; // A name or a number; empty for all that can play together.
  std::optional<double> time; // In seconds. With none, it is at rest.
};

// Null if there is none.
inline const Group *find_group(const std::vector<Group> &groups, std::uint32_t id) {
  const auto found = std::ranges::lower_bound(groups, id, {}, &Group::id);
  return found != groups.end() && found->id == id ? &*found : nullptr;
}

} // namespace tandem::scene
