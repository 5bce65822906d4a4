// A scene that knows what has changed: every setter raises the revision of what it sets.
#pragma once

#include "scene/authored/renumbering.h"
#include "scene/authored/stamps.h"
#include "scene/model/validate.h"
#include "scene/stage/stage.h"

#include <optional>
#include <span>
#include <utility>

namespace tandem::scene {

// All new.
SceneStamps stamps_for(const Scene &scene);

// A setter that would make a valid scene invalid throws util::Error, and changes nothing.
class AuthoredScene {
public:
  explicit AuthoredScene(Scene scene, std::optional<Stage> stage = std::nullopt);

  [[nodiscard]] const Scene &scene() const { return scene_; }
  [[nodiscard]] const SceneStamps &stamps() const { return stamps_; }
  // What moves it from frame to frame, once it is staged.
  [[nodiscard]] const std::optional<Stage> &stage() const { return stage_; }
  [[nodiscard]] bool has_shadow_catcher() const { return catchers_ > 0; }

  // The index may be that of a new item at the end.
  template <class Item> void set(std::vector<Item> Scene::*list, std::size_t index, Item item);
  // The items take the ids of those at their indices.
  template <class Item> void set(std::vector<Item> Scene::*list, std::vector<Item> items);
  template <class Item>
  void set(std::map<std::string, Item> Scene::*map, const std::string &name, Item item);
  template <class Item>
  void set(std::map<std::string, Item> Scene::*map, std::map<std::string, Item> items);
  // The world, camera, film, integrator, output or bake.
  template <class Part> void set(Part Scene::*part, Part value);

  // Those after it move up, and keep their ids and their animation.
  void remove_object(Index index);
  void remove_light(Index index);
  // All that the renumbering drops, to which nothing else may refer; and a group, or NO_INDEX.
  void remove(const Renumbering &renumbering, Index group = NO_INDEX);
  // From both `images` and `files`.
  void remove_file(const std::string &name);

  // The copy is deformed as the original is. Returns its index.
  Index copy_mesh(Index index);
  // For scene/authored/groups.h. No id is given out twice.
  std::uint32_t new_group_id() { return ++last_group_id_; }
  Index add_group_rig(Rig rig);

  void set_frame(std::optional<double> frame);
  // The stage fits its camera to the new shape.
  void set_size(int width, int height);

  // After an edit of what the rig or the stage would move, so that the edit holds in every frame.
  // The indices must be in order.
  void pin(std::vector<Object> Scene::*, std::span<const Index> indices);
  void pin(std::vector<Light> Scene::*, std::span<const Index> indices);
  void pin(std::vector<Mesh> Scene::*, std::span<const Index> indices);
  void pin(std::vector<Shader> Scene::*, std::span<const Index> indices);
  void pin(std::vector<NamedCamera> Scene::*, std::span<const Index> indices);
  void pin(std::vector<Instances> Scene::*, std::span<const Index>) {}
  void pin_camera();

private:
  Revision raise() { return stamps_.any = next_revision(); }
  void detach(AttachedKind kind, std::span<const Index> indices);
  template <class Item>
  void renumber(std::vector<Item> Scene::*list, const NewIndices &own, const Renumbering &all);
  std::vector<Rig *> rigs();
  void start_playing();
  void count_catchers();

  Scene scene_;
  SceneStamps stamps_;
  std::optional<Stage> stage_;
  std::ptrdiff_t catchers_ = 0;
  std::uint32_t last_group_id_ = 0;
};

} // namespace tandem::scene
