#include "scene/archive/access.h"

#include "scene/archive/path.h"
#include "scene/archive/reader.h"
#include "scene/archive/writer.h"
#include "scene/authored/groups.h"
#include "scene/authored/pinning.h"

#include <bit>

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

  template <class Value> [[nodiscard]] Value applied_to(Value value, Path path) const {
    descend(path, value, *this);
    if (!warnings_.empty()) {
      throw util::Error(warnings_[0]);
    }
    return value;
  }

private:
  Source &source_;
  std::vector<std::string> warnings_;
  mutable util::Log log_;
};

template <class Item> const EvaluatedList<Item> &list_of(const EvaluatedScene &scene) {
  return std::get<const EvaluatedList<Item> &>(std::tie(
      scene.shaders, scene.meshes, scene.instances, scene.objects, scene.lights, scene.cameras));
}

// The part that has a `transform`.
template <class Item> auto &placed_part(Item &item) {
  if constexpr (std::is_same_v<std::remove_const_t<Item>, NamedCamera>) {
    return item.camera;
  } else {
    return item;
  }
}

template <class Item>
concept Placed = requires(Item item) {
  placed_part(item).transform;
};

// Returns whether the value gives the transform. To say where a thing is, is to place it there,
// even if it happens to be there in this frame. So the transform is marked, by a NaN of our own.
template <class Item> bool apply_edit(const Assignment &assignment, Path path, Item &item) {
  if constexpr (Placed<Item>) {
    constexpr std::uint64_t mark = 0x7ffa'5a5a'5a5a'5a5b;
    const double before =
        std::exchange(placed_part(item).transform.rows[0][0], std::bit_cast<double>(mark));
    item = assignment.applied_to(std::move(item), path);
    double &now = placed_part(item).transform.rows[0][0];
    if (std::bit_cast<std::uint64_t>(now) != mark) {
      return true;
    }
    now = before;
  } else {
    item = assignment.applied_to(std::move(item), path);
  }
  return false;
}

// Returns whether the edit takes the item out of its animation.
template <class Item>
bool settle_edit(const AuthoredScene &scene, std::size_t index, bool is_placed, const Item &shown,
                 Item &edited) {
  const bool pins = is_placed || contradicts(scene, static_cast<Index>(index), shown, edited);
  if constexpr (requires { placed_part(edited).motion; }) {
    if (pins) {
      drop_animated_motion(scene, placed_part(shown), placed_part(edited));
    }
  }
  return pins;
}

struct Edit {
  AuthoredScene &scene;
  const EvaluatedScene &shown;
  const Assignment &assignment;
  Path path; // From the part on.

  // If it is the named camera that the stage has chosen.
  void look_through(std::size_t index, const NamedCamera &edited) const {
    if (const std::optional<Stage> &stage = scene.stage();
        stage && stage->named_camera() == index) {
      validate(scene.scene(), edited);
      Camera camera = stage->camera_at(scene.scene().setup, &edited);
      camera.width = shown.camera.width;
      camera.height = shown.camera.height;
      scene.set(&Scene::camera, std::move(camera));
    }
  }

  template <class Item> void set_item(std::vector<Item> Scene::*list) const {
    const EvaluatedList<Item> &items = list_of<Item>(shown);
    const std::size_t index = index_in(items.authored(), path[0], path.size() == 1);
    const bool is_new = index == items.size();
    Item edited = is_new ? Item() : items[index];
    const bool is_placed = apply_edit(assignment, path.subspan(1), edited);
    const bool pins = !is_new && settle_edit(scene, index, is_placed, items[index], edited);
    if constexpr (std::is_same_v<Item, NamedCamera>) {
      look_through(index, edited);
    } else if (std::is_same_v<Item, Mesh> && pins) {
      // Its deformer may not fit the new vertices, so that goes first.
      validate(scene.scene(), edited);
      scene.pin(list, std::array{static_cast<Index>(index)});
    }
    scene.set(list, index, std::move(edited));
    if (pins) {
      scene.pin(list, std::array{static_cast<Index>(index)});
    }
  }

  template <class Item> void set_list(std::vector<Item> Scene::*list) const {
    const EvaluatedList<Item> &items = list_of<Item>(shown);
    std::vector<Item> edited = assignment.applied_to(std::vector<Item>(), {});
    std::vector<Index> pinned;
    for (Index i = 0; i < std::min(items.size(), edited.size()); i++) {
      if (settle_edit(scene, i, false, items[i], edited[i])) {
        pinned.push_back(i);
      }
    }
    scene.set(list, std::move(edited));
    scene.pin(list, pinned);
    // The one that was chosen may be gone.
    if (std::is_same_v<Item, NamedCamera> && scene.stage() && scene.stage()->named_camera()) {
      scene.set(&Scene::camera, shown.camera);
      scene.pin_camera();
    }
  }

  template <class Item> void operator()(std::vector<Item> Scene::*list) const {
    return path.empty() ? set_list(list) : set_item(list);
  }

  template <class Item> void operator()(std::map<std::string, Item> Scene::*map) const {
    if (path.empty()) {
      return scene.set(map, assignment.applied_to(scene.scene().*map, {}));
    }
    // The names of files have slashes.
    scene.set(map, util::join({path.begin(), path.end()}, "/"), assignment.applied_to(Item(), {}));
  }

  void operator()(std::vector<Group> Scene::*) const {
    if (path.empty()) {
      throw util::Error("groups are added, changed and removed one by one");
    }
    const std::vector<Group> &groups = scene.scene().groups;
    const std::size_t index = index_in(groups, path[0], path.size() == 1);
    if (index == groups.size()) {
      add_empty_group(scene, assignment.applied_to(Group(), {}));
    } else {
      set_group(scene, static_cast<Index>(index),
                assignment.applied_to(groups[index], path.subspan(1)));
    }
  }

  void operator()(std::vector<Rig> Scene::*) const {
    throw util::Error("it can be read, but not changed");
  }

  void operator()(Camera Scene::*) const {
    Camera edited = shown.camera;
    const bool pins = apply_edit(assignment, path, edited) || is_moved(shown.camera, edited);
    if (pins) {
      drop_animated_motion(scene, shown.camera, edited);
    }
    scene.set(&Scene::camera, std::move(edited));
    if (pins) {
      scene.pin_camera();
    }
  }

  template <class Part> void operator()(Part Scene::*part) const {
    if constexpr (std::is_same_v<Part, Rig> || std::is_same_v<Part, Setup>) {
      throw util::Error("it can be read, but not changed");
    } else {
      scene.set(part, assignment.applied_to(scene.scene().*part, path));
    }
  }
};

} // namespace
} // namespace tandem::scene::archive

namespace tandem::scene {

void write_value_at(const EvaluatedScene &scene, archive::Path path, archive::Sink &sink) {
  const auto write = [&](const auto &value) { archive::Writer(sink, true).write_next(value); };
  if (path.empty()) {
    return write(scene.to_scene());
  }
  const archive::Path rest = path.subspan(1);
  archive::with_field<Scene>(path[0], [&]<class Part>(Part Scene::*part) {
    // Evaluation leaves groups alone.
    if constexpr (archive::is_list<Part> && !std::is_same_v<Part, std::vector<Group>> &&
                  !std::is_same_v<Part, std::vector<Rig>>) {
      const auto &items = archive::list_of<typename Part::value_type>(scene);
      if (!rest.empty()) {
        archive::descend(rest.subspan(1),
                         items[archive::index_in(items.authored(), rest[0], false)], write);
      } else if (items.is_animated()) {
        write(Part(items.begin(), items.end()));
      } else {
        write(items.authored());
      }
    } else if constexpr (std::is_same_v<Part, Camera>) {
      archive::descend(rest, scene.camera, write);
    } else {
      archive::descend(rest, scene.authored.*part, write);
    }
  });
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

void assign_at(AuthoredScene &scene, const EvaluatedScene &shown, archive::Path path,
               archive::Source &value) {
  if (path.empty()) {
    throw util::Error("a scene is changed part by part");
  }
  const archive::Assignment assignment(value);
  archive::with_field<Scene>(path[0], archive::Edit{scene, shown, assignment, path.subspan(1)});
}

void remove_at(AuthoredScene &scene, archive::Path path) {
  if (path.size() == 2 && path[0] == "objects") {
    scene.remove_object(
        static_cast<Index>(archive::index_in(scene.scene().objects, path[1], false)));
  } else if (path.size() == 2 && path[0] == "lights") {
    scene.remove_light(static_cast<Index>(archive::index_in(scene.scene().lights, path[1], false)));
  } else if (path.size() == 2 && path[0] == "groups") {
    remove_group(scene,
                 static_cast<Index>(archive::index_in(scene.scene().groups, path[1], false)));
  } else {
    throw util::Error("only an object, a light or a group can be removed");
  }
}

} // namespace tandem::scene
