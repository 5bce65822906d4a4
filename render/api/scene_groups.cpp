// Putting a scene together from models, and changing them as wholes.
#include "render/api/boundary.h"
#include "render/api/model.h"
#include "render/api/scene_paths.h"
#include "scene/archive/access.h"
#include "scene/authored/groups.h"
#include "scene/authored/materials.h"
#include "scene/stage/extent.h"
#include "util/os/paths.h"

namespace tandem {
namespace {

std::string path_of(const scene::Scene &model, scene::Index group) {
  return fmt::format("groups/#{}", model.groups[group].id);
}

// A reader moves a model that lies far away to the origin, and notes by how much.
scene::Matrix true_place(const scene::Setup &model, const scene::Setup &host) {
  scene::Matrix place;
  for (std::size_t row = 0; row < 3; row++) {
    for (std::size_t axis = 0; axis < 3; axis++) {
      place.rows[row][3] += model.from_file_axes.rows[row][axis] * model.origin[axis] -
                            host.from_file_axes.rows[row][axis] * host.origin[axis];
    }
  }
  return place;
}

void drop_lights(scene::Scene &model) {
  scene::Renumbering{.lights = scene::NewIndices(model.lights.size(), NO_INDEX)}.apply(model.rig);
  model.lights.clear();
}

void prepare_model(scene::Scene &model, const std::string &file, const ModelOptions &options,
                   util::Log &log) {
  model.setup = {.from_file_axes = model.setup.from_file_axes,
                 .origin = model.setup.origin,
                 .needs_world = model.setup.needs_world,
                 .animation = options.animation};
  check_setup(model, {file});
  if (model.setup.needs_world) {
    part_coincident_faces(model, log);
  }
  if (!options.lights) {
    drop_lights(model);
  }
}

Box box_of(const std::optional<scene::Extent> &extent) {
  return extent ? Box{extent->low, extent->high} : Box{};
}

} // namespace

std::string Scene::add_model(const std::filesystem::path &path, const LogCallback &log,
                             const ModelOptions &options) {
  WarningRecord record(to_sink(log));
  const util::ReadLog reading;
  scene::Imported imported = with_public_errors([&] {
    scene::Imported read = scene::import_scene(path, {options.scene, options.variant}, record.log);
    prepare_model(read.scene, path.string(), options, record.log);
    record.enforce(model_->strict || options.strict, path.string());
    return read;
  });
  const Provenance provenance(path, imported, reading, {});
  const scene::Group group = {.name = options.name.empty() ? path.stem().string() : options.name,
                              .class_id = options.class_id,
                              .class_name = options.class_name,
                              .transform = true_place(imported.scene.setup, model_->scene().setup),
                              .animation = options.animation,
                              .time = options.time};
  scene::Index index = 0;
  about_path(path.string(), [&] {
    model_->edit([&](scene::AuthoredScene &authored) {
      index = scene::add_model(authored, std::move(imported.scene), group);
    });
  });
  model_->provenance.note_model(model_->scene().groups[index].id, provenance);
  model_->provenance.note_edit("model", List{options.scene, options.variant, options.animation,
                                             options.time ? Value(*options.time) : Value("rest"),
                                             options.lights});
  return path_of(model_->scene(), index);
}

std::string Scene::add_instance(const std::string &group) {
  return about_path(group, [&] {
    const scene::Scene &held = model_->scene();
    const scene::Index original = group_at(held, steps_of(held, group));
    scene::Index index = 0;
    model_->edit(
        [&](scene::AuthoredScene &authored) { index = scene::add_instance(authored, original); });
    model_->provenance.note_instance(held.groups[original].id, held.groups[index].id);
    model_->provenance.note_edit(group, "instance");
    return path_of(held, index);
  });
}

void Scene::normalise(const std::string &group, double size, bool stands) {
  set(group + "/transform", about_path(group, [&] {
        const scene::Scene &held = model_->scene();
        const scene::Matrix &old = held.groups[group_at(held, steps_of(held, group))].transform;
        const auto [low, high] = bounds(group);
        const double longest = std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
        if (!(longest > 0 && size > 0)) {
          throw util::Error(longest > 0 ? "the size must be above 0" : "it has no extent");
        }
        std::vector<double> numbers;
        for (std::size_t axis = 0; axis < 3; axis++) {
          std::array<double, 4> row = old.rows[axis];
          row[3] -= stands && axis == 2 ? low[axis] : (low[axis] + high[axis]) / 2;
          for (const double number : row) {
            numbers.push_back(number * size / longest);
          }
        }
        return numbers;
      }));
}

Box Scene::bounds(int object) const {
  const scene::Scene &held = model_->scene();
  if (object < -1 || object >= static_cast<int>(held.objects.size())) {
    throw UsageError(fmt::format("there is no object {}", object));
  }
  const auto is_chosen = [&](scene::Index index) {
    const scene::Object &placed = held.objects[index];
    const scene::Group *group = find_group(held.groups, placed.group);
    const bool is_ground = held.setup.ground && placed.name == "ground" && group == nullptr;
    return object < 0 ? !is_ground && (group == nullptr || !group->hidden)
                      : static_cast<int>(index) == object;
  };
  return with_public_errors([&] { return box_of(extent_of(model_->evaluated(), is_chosen)); });
}

Box Scene::bounds(const std::string &path) const {
  return about_path(path, [&] {
    const std::vector<bool> chosen = objects_at(model_->scene(), steps_of(model_->scene(), path));
    return box_of(extent_of(model_->evaluated(), [&](scene::Index i) { return bool(chosen[i]); }));
  });
}

void Scene::tint(const std::string &path, const std::array<float, 3> &color) {
  about_path(path, [&] {
    const scene::Scene &held = model_->scene();
    const Steps steps = steps_of(held, path);
    const scene::Vector3 factor = {color[0], color[1], color[2]};
    model_->edit([&](scene::AuthoredScene &authored) {
      if (steps.size() > 1 && steps[0] == "shaders") {
        tint_shader(authored, static_cast<scene::Index>(index_of_shader(held, steps[1])), factor);
      } else {
        tint_objects(authored, objects_at(held, steps), factor);
      }
    });
  });
  model_->provenance.note_edit("tint " + path, color);
}

void Scene::set_material(const std::string &path, const std::string &material) {
  about_path(path, [&] {
    const scene::Scene &held = model_->scene();
    const auto shader = static_cast<scene::Index>(index_of_shader(held, material));
    model_->edit([&](scene::AuthoredScene &authored) {
      override_shader(authored, objects_at(held, steps_of(held, path)), shader);
    });
  });
  model_->provenance.note_edit("material " + path, material);
}

void Scene::set_environment(const std::string &environment, float strength, float rotation) {
  LoadOptions{.environment_strength = strength, .environment_rotation = rotation}.check();
  const bool is_file = scene::is_environment_file(environment);
  if (!is_file && environment != "studio" && environment != "none") {
    throw UsageError("the environment must be an image, 'studio' or 'none'; daylight has a sun, "
                     "which only loading and staging add");
  }
  Model &model = *model_;
  scene::Scene sky = scene::only_environment(environment, strength, rotation * PI / 180);
  const auto image_revision = [&] {
    return model.authored().stamps().images.of(scene::environment_image);
  };
  const util::FileStamp stamp = is_file ? util::FileStamp::of(environment) : util::FileStamp();
  if (is_file &&
      (image_revision() == 0 || model.environment != std::pair(stamp, image_revision()))) {
    sky.images[scene::environment_image] =
        with_public_errors([&] { return util::read_image(environment); });
  }
  with_public_errors([&] {
    model.edit([&](scene::AuthoredScene &authored) { replace_world(authored, std::move(sky)); });
  });
  model.environment = {stamp, image_revision()};
  model.provenance.note_environment(is_file ? environment : "", stamp);
  model.provenance.note_edit("environment", List{is_file ? "" : environment, strength, rotation});
}

} // namespace tandem
