#include "handles.h"

using namespace tandem;
using namespace tandem::c;

namespace {

// Wherever the scene now is.
template <class Use> tandem_status with_scene(const tandem_scene *handle, const Use &use) {
  return guarded([&] {
    const std::shared_ptr<SceneHolder> holder = held_by(handle);
    std::unique_lock lock(holder->mutex);
    if (holder->scene) {
      return use(*holder->scene);
    }
    const std::shared_ptr<Session> session = holder->session.lock();
    lock.unlock();
    if (!session) {
      throw UsageError("the scene went with the session that took it");
    }
    if constexpr (std::is_invocable_v<Use, const Scene &>) {
      session->inspect(use);
    } else {
      session->edit(use);
    }
  });
}

tandem_status hand_out(tandem_scene **place, const std::function<Scene()> &make) {
  return guarded([&] {
    *given(place) = nullptr;
    const auto holder = std::make_shared<SceneHolder>();
    holder->scene = make();
    *place = static_cast<tandem_scene *>(add_handle(holder));
  });
}

std::array<double, 3> vector_at(const double *numbers) {
  return {*given(numbers), numbers[1], numbers[2]};
}

} // namespace

tandem_status tandem_scene_create(tandem_scene **scene) {
  return hand_out(scene, [] { return Scene(); });
}

tandem_status tandem_scene_load(const char *path, const char *options,
                                const tandem_callbacks *callbacks, tandem_scene **scene) {
  return hand_out(scene, [&] {
    return Scene::load(given(path), log_of(callbacks), options_of<LoadOptions>(options));
  });
}

tandem_status tandem_scene_copy(const tandem_scene *scene, tandem_scene **copy) {
  Scene made;
  const tandem_status status = with_scene(scene, [&](const Scene &held) { made = held.copy(); });
  return status != TANDEM_OK ? status : hand_out(copy, [&] { return std::move(made); });
}

tandem_status tandem_scene_free(tandem_scene *scene) {
  return guarded([&] { held_by(scene, true); });
}

tandem_status tandem_scene_get(const tandem_scene *scene, const char *path, tandem_value *value) {
  return with_scene(scene, [&](const Scene &held) { give_value(held.get(given(path)), value); });
}

tandem_status tandem_scene_count(const tandem_scene *scene, const char *path, int *count) {
  return with_scene(scene, [&](const Scene &held) { *given(count) = held.count(given(path)); });
}

tandem_status tandem_scene_set(tandem_scene *scene, const char *path, tandem_value value) {
  return with_scene(scene, [&](Scene &held) { held.set(given(path), value_of(value)); });
}

tandem_status tandem_scene_add(tandem_scene *scene, const char *path, tandem_value item,
                               int *index) {
  return with_scene(scene, [&](Scene &held) {
    const int added = held.add(given(path), value_of(item));
    if (index != nullptr) {
      *index = added;
    }
  });
}

tandem_status tandem_scene_remove(tandem_scene *scene, const char *path) {
  return with_scene(scene, [&](Scene &held) { held.remove(given(path)); });
}

tandem_status tandem_scene_look_at(tandem_scene *scene, const double *from, const double *target,
                                   const double *up) {
  return with_scene(scene, [&](Scene &held) {
    held.look_at(vector_at(from), vector_at(target),
                 up != nullptr ? vector_at(up) : std::array<double, 3>{0, 0, 1});
  });
}

tandem_status tandem_scene_stage(tandem_scene *scene, const char *options,
                                 const tandem_callbacks *callbacks) {
  return with_scene(
      scene, [&](Scene &held) { held.stage(options_of<LoadOptions>(options), log_of(callbacks)); });
}

tandem_status tandem_scene_info(const tandem_scene *scene, const char **json) {
  return with_scene(scene, [&](const Scene &held) { give_text(held.info().to_json(), json); });
}

tandem_status tandem_scene_save(const tandem_scene *scene, const char *path) {
  return with_scene(scene, [&](const Scene &held) { held.save(given(path)); });
}

tandem_status tandem_scene_add_model(tandem_scene *scene, const char *path, const char *options,
                                     const tandem_callbacks *callbacks, const char **group) {
  return with_scene(scene, [&](Scene &held) {
    given(group);
    give_text(held.add_model(given(path), log_of(callbacks), options_of<ModelOptions>(options)),
              group);
  });
}

tandem_status tandem_scene_add_instance(tandem_scene *scene, const char *original,
                                        const char **group) {
  return with_scene(scene, [&](Scene &held) {
    given(group);
    give_text(held.add_instance(given(original)), group);
  });
}

tandem_status tandem_scene_normalise(tandem_scene *scene, const char *group, double size,
                                     int stands) {
  return with_scene(scene, [&](Scene &held) { held.normalise(given(group), size, stands != 0); });
}

tandem_status tandem_scene_tint(tandem_scene *scene, const char *path, const float *color) {
  return with_scene(scene, [&](Scene &held) {
    held.tint(given(path), {*given(color), color[1], color[2]});
  });
}

tandem_status tandem_scene_set_material(tandem_scene *scene, const char *path,
                                        const char *material) {
  return with_scene(scene, [&](Scene &held) { held.set_material(given(path), given(material)); });
}

tandem_status tandem_scene_set_environment(tandem_scene *scene, const char *environment,
                                           float strength, float rotation) {
  return with_scene(
      scene, [&](Scene &held) { held.set_environment(given(environment), strength, rotation); });
}
