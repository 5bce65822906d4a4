// The ids and revisions of a scene's parts, and work that is cached by them.
#pragma once

#include "kernel/host/revision.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace tandem::scene {

using kernel::next_revision;
using kernel::Revision;

// An item keeps its id when it is edited, or when its index changes. Zero is none.
using Id = std::uint64_t;

struct Stamp {
  Id id = 0;
  Revision revision = 0;
};

struct ListStamps {
  Revision revision = 0; // Changes with any item's, and when one is added or removed.
  std::vector<Stamp> items;
};

struct MapStamps {
  Revision revision = 0;
  std::map<std::string, Revision> entries;

  [[nodiscard]] Revision of(const std::string &name) const {
    const auto entry = entries.find(name);
    return entry != entries.end() ? entry->second : 0;
  }
};

// Named as the members of Scene.
struct SceneStamps {
  Id scene = 0;     // Shared by its copies.
  Revision any = 0; // Changes with any other.
  ListStamps shaders, meshes, instances, objects, lights, cameras, groups;
  MapStamps images, files;
  Revision world = 0, camera = 0, film = 0, integrator = 0, output = 0, rig = 0, frame = 0;
  Revision bake = 0;
};

// Work that is done again only when one of the revisions that it reads has changed.
class CachedWork {
public:
  // Returns whether it did the work. If that throws, the next call does it whatever the inputs.
  template <class Work> bool update(std::vector<Revision> inputs, const Work &work) {
    if (revision_ != 0 && inputs == inputs_) {
      return false;
    }
    revision_ = 0;
    work();
    inputs_ = std::move(inputs);
    revision_ = next_revision();
    return true;
  }

  // One revision that stands for all of these.
  Revision join(std::vector<Revision> inputs) {
    update(std::move(inputs), [] {});
    return revision_;
  }

  // Of its result.
  [[nodiscard]] Revision revision() const { return revision_; }

private:
  std::vector<Revision> inputs_;
  Revision revision_ = 0;
};

} // namespace tandem::scene
