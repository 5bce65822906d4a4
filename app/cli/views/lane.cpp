#include "lane.h"

#include "../../os/paths.h"
#include "coco.h"

#include <fmt/format.h>

#include <deque>
#include <future>

namespace tandem::cli {
namespace {

namespace fs = std::filesystem;

// Written last, so it marks a folder as finished.
constexpr const char *transforms_name = "transforms.json";

template <class Number> Json or_null(const std::optional<Number> &number) {
  return number ? Json(*number) : Json();
}

// What decides the contents of a folder. The size tells a model from another of its name.
Json settings_of(const Arguments &arguments, const ListedModel &model) {
  const ViewsArguments &views = arguments.views;
  const LoadOptions &load = arguments.load;
  const OutputOptions &image = arguments.image;
  const bool has_classes = views.coco || std::ranges::count(views.labels, "class_id") > 0;
  std::error_code ignored;
  return {{"size of the model's file", fs::file_size(os::system_path(model.file), ignored)},
          {"count", views.count},
          {"size", or_null(load.size)},
          {"samples", or_null(load.samples)},
          {"bounces", or_null(load.bounces)},
          {"labels", views.labels},
          {"coco", views.coco},
          {"denoise", arguments.denoise},
          {"elevation", views.elevations},
          {"distance", or_null(views.distance)},
          {"fov", or_null(load.field_of_view)},
          {"seed", or_null(load.seed)},
          {"time", or_null(views.time)},
          {"env", escape_invalid_utf8(fs::path(load.environment).filename().string())},
          {"env-strength", load.environment_strength.value_or(1)},
          {"env-rotation", load.environment_rotation.value_or(0)},
          {"background", views.background},
          {"lamps", views.lamps},
          {"colour", {image.display, image.view, image.look, image.exposure, image.depth}},
          {"class id", has_classes ? Json(model.class_id) : Json()}};
}

Scene empty_stage(const Arguments &arguments) {
  const LoadOptions &load = arguments.load;
  Scene scene;
  scene.set("camera",
            Record{{"width", load.size.value_or(std::array{1, 1})[0]},
                   {"height", load.size.value_or(std::array{1, 1})[1]},
                   {"field_of_view", load.field_of_view.value_or(0) * std::acos(-1.0) / 180}});
  scene.set_samples(load.samples.value_or(1));
  scene.set_seed(load.seed.value_or(0));
  for (const char *kind : {"", "diffuse_", "glossy_", "transmission_", "volume_"}) {
    if (load.bounces) {
      scene.set(fmt::format("integrator/max_{}bounces", kind), *load.bounces);
    }
  }
  scene.set("film/transparent_background", !arguments.views.background);
  scene.set_environment(load.environment, load.environment_strength.value_or(1),
                        load.environment_rotation.value_or(0));
  return scene;
}

std::string label_file(const std::string &stem, const std::string &label) {
  return fmt::format("{}_{}.{}", stem, label, label.ends_with("_id") ? "png" : "exr");
}

// A folder has just one model, so its masks do not count those that the session had before.
void number_afresh(RenderedView &view) {
  if (const auto ids = view.labels.find("instance_id"); ids != view.labels.end()) {
    std::ranges::replace_if(
        ids->second.ids, [](std::uint32_t id) { return id != 0; }, 1);
  }
  for (LabelledInstance &instance : view.instances) {
    instance.id = 1;
  }
}

Json rows_of(const Value &transform) {
  const std::vector<double> m = transform.numbers();
  return {{m[0], m[1], m[2], m[3]},
          {m[4], m[5], m[6], m[7]},
          {m[8], m[9], m[10], m[11]},
          {0.0, 0.0, 0.0, 1.0}};
}

} // namespace

bool is_finished(const ListedModel &model, const Arguments &arguments) {
  const fs::path folder = arguments.output / model.folder;
  if (!os::file_exists(folder / transforms_name)) {
    return false;
  }
  const Json stored = Json::parse(read_text(folder / transforms_name), nullptr, false);
  const Json before = stored.is_object() ? stored.value("tandem", Json::object()) : Json::object();
  const Json now = settings_of(arguments, model);
  for (const auto &[name, value] : now.items()) {
    if (!before.contains(name) || before[name] != value) {
      throw BadModel(fmt::format("{} was rendered with another '{}'; remove it, or choose another "
                                 "--output",
                                 folder.string(), name));
    }
  }
  return true;
}

Lane::Lane(const Arguments &arguments, SessionOptions options, Console &console)
    : arguments_(arguments), console_(console),
      session_(empty_stage(arguments), with_log(std::move(options))) {}

SessionOptions Lane::with_log(SessionOptions options) {
  options.log = [this](LogLevel level, const std::string &message) { log(level, message); };
  return options;
}

void Lane::log(LogLevel level, const std::string &message) {
  const std::scoped_lock lock(mutex_);
  const bool is_named = level != LogLevel::Warning || message.starts_with(subject_);
  console_.log(level, is_named ? message : subject_ + ": " + message);
  if (level == LogLevel::Warning) {
    warnings_.push_back(escape_invalid_utf8(message));
  }
}

bool Lane::render(const ListedModel &model, const std::function<bool()> &should_stop) {
  {
    const std::scoped_lock lock(mutex_);
    subject_ = model.file.string();
    warnings_.clear();
  }
  std::string group;
  const auto remove = [&] {
    if (!group.empty()) {
      session_.edit([&](Scene &scene) { scene.remove(group); });
    }
  };
  try {
    session_.edit([&](Scene &scene) {
      const LogCallback logger = with_log({}).log;
      group = scene.add_model(model.file, logger,
                              {.class_id = model.class_id,
                               .class_name = model.class_name,
                               .strict = arguments_.load.strict,
                               .time = arguments_.views.time,
                               .lights = arguments_.views.lamps});
      scene.normalise(group);
      // Missing textures show only on compiling.
      if (const auto warnings =
              arguments_.load.strict ? scene.info().warnings : std::vector<std::string>();
          !warnings.empty()) {
        throw UsageError("strict mode allows no warning, and it gives this one: " + warnings[0]);
      }
    });
    const bool is_done = render_group(model, group, should_stop);
    remove();
    return is_done;
  } catch (const DeviceError &) {
    throw;
  } catch (const Error &error) {
    remove();
    const std::string cause = error.what();
    throw BadModel(cause.starts_with(subject_) ? cause : subject_ + ": " + cause);
  } catch (const std::bad_alloc &) {
    remove();
    throw BadModel(subject_ + ": out of memory");
  }
}

std::string Lane::devices() const {
  std::string ids;
  for (const DeviceReport &device : session_.report().devices) {
    ids += device.samples > 0 ? (ids.empty() ? "" : ", ") + device.id : "";
  }
  return ids;
}

// What fails here is the disk's fault, so it is no Error.
void Lane::write_view(RenderedView view, const fs::path &stem) {
  try {
    const Picture picture =
        arguments_.denoise ? view.picture.denoised(0, console_.logger()) : view.picture;
    picture.write(stem.string() + ".png", arguments_.image);
    for (const std::string &name : arguments_.views.labels) {
      view.labels.at(name).write(label_file(stem.string(), name));
    }
  } catch (const Error &error) {
    throw std::runtime_error(error.what());
  }
}

bool Lane::render_group(const ListedModel &model, const std::string &group,
                        const std::function<bool()> &should_stop) {
  Box bounds;
  Value transform;
  session_.inspect([&](const Scene &scene) {
    bounds = scene.bounds(group);
    transform = scene.get(group + "/transform");
  });
  const fs::path folder = arguments_.output / model.folder;
  const ViewsArguments &views = arguments_.views;
  ViewOptions options = {views.labels, should_stop};
  if (views.coco) {
    options.labels.emplace_back("instance_id");
  }
  Json transforms;
  Json frames = Json::array();
  CocoFile coco;
  constexpr std::size_t max_writers = 4;
  std::deque<std::future<void>> writers;
  const auto wait_for_writers = [&](std::size_t left) {
    for (; writers.size() > left; writers.pop_front()) {
      writers.front().get();
    }
  };
  const auto take = [&](RenderedView view) {
    const std::string stem = fmt::format(
        "{:0{}}", view.index, std::max<std::size_t>(3, fmt::formatted_size("{}", views.count - 1)));
    number_afresh(view);
    transforms = describe_lens(view.camera);
    Json &frame = frames.emplace_back(
        Json{{"file_path", stem + ".png"}, {"transform_matrix", transform_matrix(view.camera)}});
    for (const std::string &label : views.labels) {
      frame[label + "_path"] = label_file(stem, label);
    }
    if (views.coco) {
      coco.add(view, stem + ".png");
    }
    os::make_folders(folder);
    wait_for_writers(max_writers - 1);
    writers.push_back(
        std::async(std::launch::async, &Lane::write_view, this, std::move(view), folder / stem));
  };
  const bool is_done =
      session_.render_views(cameras_around(bounds, model, arguments_), take, options);
  wait_for_writers(0);
  if (!is_done) {
    return false;
  }
  const std::scoped_lock lock(mutex_);
  transforms.update({{"model", escape_invalid_utf8(model.folder.generic_string())},
                     {"class_id", model.class_id},
                     {"class_name", escape_invalid_utf8(model.class_name)},
                     {"model_to_world", rows_of(transform)},
                     {"aabb", {bounds.low, bounds.high}},
                     {"warnings", warnings_},
                     {"tandem", settings_of(arguments_, model)},
                     {"frames", frames}});
  try {
    if (views.coco) {
      write_text(folder / "coco.json", coco.json().dump() + '\n');
    }
    write_text(folder / transforms_name, transforms.dump(1) + '\n');
  } catch (const Error &error) {
    throw std::runtime_error(error.what());
  }
  return true;
}

} // namespace tandem::cli
