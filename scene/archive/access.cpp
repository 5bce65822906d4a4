#include "scene/archive/access.h"

#include "scene/archive/path.h"
#include "scene/archive/reader.h"
#include "scene/archive/writer.h"
#include "scene/model/validate.h"

#include <numeric>

namespace tandem::scene::archive {
namespace {

// What a file's reader would skip with a warning is a mistake here.
class Assignment {
public:
  explicit Assignment(Source &value)
      : source_(value), log_([this](util::LogLevel, const std::string &message) {
          warnings_.push_back(
              message.substr(0, message.find_first_of(",;", message.rfind("not known"))));
        }) {}

  template <class Value> void operator()(Value &value) const {
    Reader(source_, log_).read_next(value);
  }
  [[nodiscard]] ShaderGraph restore(const std::vector<StoredNode> &nodes) const {
    return restore_graph(nodes, source_, log_);
  }

  // Afterwards `value` has the change, and the result is what it had.
  template <class Value> Value apply(Path path, Value &value) const {
    // A list that is given whole keeps nothing of the old one.
    Value changed = is_list<Value> && path.empty() ? Value() : value;
    descend(path, changed, *this);
    if (!warnings_.empty()) {
      throw util::Error(warnings_[0]);
    }
    return std::exchange(value, std::move(changed));
  }

private:
  Source &source_;
  std::vector<std::string> warnings_;
  mutable util::Log log_;
};

template <class Value, class Check>
Value assign_checked(const Assignment &assignment, Path path, Value &value, const Check &check) {
  Value old = assignment.apply(path, value);
  try {
    check();
  } catch (...) {
    value = std::move(old);
    throw;
  }
  return old;
}

void note_change(const Shader &, const Shader &, std::size_t index, Changes &changes) {
  changes.shaders = true;
  changes.daylight = changes.daylight || index == world_shader;
}

void note_change(const Mesh &, const Mesh &, std::size_t index, Changes &changes) {
  changes.shaders = true;
  changes.meshes.push_back(static_cast<Index>(index));
}

void note_change(const Light &old, const Light &light, std::size_t, Changes &changes) {
  changes.shaders = changes.shaders || old.shader != light.shader || light.shader == default_shader;
}

void note_change(const Object &old, const Object &object, std::size_t, Changes &changes) {
  // These become attributes of its mesh.
  if (!is_zero(old.instancer_uv - object.instancer_uv) ||
      !is_zero(old.instancer_generated - object.instancer_generated)) {
    changes.meshes.push_back(object.mesh);
  }
}

template <class Item> void note_change(const Item &, const Item &, std::size_t, Changes &) {}

template <class Item>
void assign_item(const Assignment &assignment, Path path, Scene &scene, std::vector<Item> &items,
                 Changes &changes) {
  const std::size_t count = items.size();
  const std::size_t index = index_in(items, path[0], path.size() == 1);
  items.resize(std::max(count, index + 1));
  try {
    const Item old = assign_checked(assignment, path.subspan(1), items[index],
                                    [&] { validate(scene, items[index]); });
    note_change(old, items[index], index, changes);
  } catch (...) {
    items.resize(count);
    throw;
  }
}

template <class Item>
void assign_entry(const Assignment &assignment, Path path, std::map<std::string, Item> &items) {
  // The names of files have slashes.
  const std::string name = util::join({path.begin(), path.end()}, "/");
  Item item;
  assignment.apply({}, item);
  if constexpr (std::is_same_v<Item, util::Raster>) {
    validate(name, item);
  }
  items[name] = std::move(item);
}

template <class Part>
void assign_part(const Assignment &assignment, Path path, Scene &scene, Part &part,
                 Changes &changes) {
  if constexpr (is_list<Part> || is_map<Part>) {
    if (path.empty()) {
      const std::size_t count = part.size();
      const Part old = assign_checked(assignment, path, part, [&] {
        if (part.size() < count && !scene.rig.attachments.empty()) {
          throw util::Error("the scene's animation goes by the places in this list, so it cannot "
                            "be shortened; hide objects instead");
        }
        validate(scene);
      });
      if constexpr (std::is_same_v<Part, std::vector<Object>>) {
        for (std::size_t i = 0; i < std::min(count, part.size()); i++) {
          note_change(old[i], part[i], i, changes);
        }
      }
    } else if constexpr (is_list<Part>) {
      return assign_item(assignment, path, scene, part, changes);
    } else {
      assign_entry(assignment, path, part);
    }
    changes.textures = changes.textures || is_map<Part>;
    changes.daylight =
        changes.daylight || is_map<Part> || std::is_same_v<Part, std::vector<Shader>>;
    changes.shaders = changes.shaders || !std::is_same_v<Part, std::vector<Object>>;
    if constexpr (std::is_same_v<Part, std::vector<Mesh>>) {
      changes.meshes.resize(part.size());
      std::iota(changes.meshes.begin(), changes.meshes.end(), 0);
    }
  } else if constexpr (std::is_same_v<Part, Rig> || std::is_same_v<Part, Setup>) {
    throw util::Error("it can be read, but not changed");
  } else {
    assign_checked(assignment, path, part, [&] { validate_settings(scene); });
    changes.daylight = changes.daylight || std::is_same_v<Part, World>;
  }
}

} // namespace
} // namespace tandem::scene::archive

namespace tandem::scene {

void write_value_at(const Scene &scene, archive::Path path, archive::Sink &sink) {
  archive::descend(path, scene,
                   [&](const auto &value) { archive::Writer(sink, true).write_next(value); });
}

std::size_t count_at(const Scene &scene, archive::Path path) {
  std::size_t count = 0;
  archive::descend(path, scene, [&](const auto &value) {
    if constexpr (requires { value.nodes(); }) {
      count = value.nodes().size();
    } else if constexpr (requires { value.size(); }) {
      count = value.size();
    } else {
      throw util::Error("it is not a list");
    }
  });
  return count;
}

std::size_t index_of_shader(const Scene &scene, const std::string &name_or_number) {
  return archive::index_in(scene.shaders, name_or_number, false);
}

void assign_at(Scene &scene, archive::Path path, archive::Source &value, Changes &changes) {
  if (path.empty()) {
    throw util::Error("a scene is changed part by part");
  }
  const archive::Assignment assignment(value);
  archive::with_field<Scene>(path[0], [&](auto member) {
    archive::assign_part(assignment, path.subspan(1), scene, scene.*member, changes);
  });
  changes.more_than_camera = changes.more_than_camera || path[0] != "camera";
}

} // namespace tandem::scene
