#include "device/cpu/tracers.h"
#include "render/api/boundary.h"
#include "render/api/model.h"
#include "scene/archive/archive.h"
#include "scene/compile/compile.h"
#include "scene/import/import.h"
#include "scene/stage/lighting.h"
#include "util/files.h"
#include "util/text.h"

#include <fmt/core.h>

namespace tandem {
namespace {

// Passes messages on, and keeps the warnings.
class WarningRecord {
public:
  explicit WarningRecord(util::Log::Sink sink)
      : log([this, sink = std::move(sink)](util::LogLevel level, const std::string &message) {
          if (level == util::LogLevel::Warning) {
            warnings.push_back(message);
          }
          if (sink) {
            sink(level, message);
          }
        }) {}

  void enforce(bool strict, const std::string &file) const {
    if (strict && !warnings.empty()) {
      throw util::InputError(
          {file}, fmt::format("{} warning{}, and strict mode allows none; the first is: {}",
                              warnings.size(), warnings.size() == 1 ? "" : "s", warnings[0]));
    }
  }

  std::vector<std::string> warnings;
  util::Log log;
};

scene::Imported import_with(const std::filesystem::path &path, const LoadOptions &options,
                            util::Log &log) {
  if (!options.environment.empty() && !scene::is_built_in_environment(options.environment)) {
    util::read_file(options.environment, 1);
  }
  scene::Imported imported = scene::import_scene(path, {options.scene, options.variant}, log);
  if (options.lamp_units && imported.scene.setup.lamp_units == scene::LampUnits::Physical &&
      *options.lamp_units != LampUnits::Physical && !imported.scene.setup.needs_world) {
    throw UsageError(path.string() + ": its lamps are in watts, so there are no units to choose");
  }
  apply_options(options, imported.scene);
  return imported;
}

} // namespace

kernel::FlatScene compile_model(const Scene::Model &model, util::Log &log,
                                std::vector<std::string> *warnings) {
  WarningRecord record(
      [&](util::LogLevel level, const std::string &message) { log.write(level, message); });
  kernel::FlatScene flat = compile(model, record.log, device::make_quick_tracer);
  record.enforce(model.strict, model.file);
  if (warnings != nullptr) {
    warnings->insert(warnings->end(), record.warnings.begin(), record.warnings.end());
  }
  return flat;
}

Scene::Scene(std::unique_ptr<Model> model) : model_(std::move(model)) {}
Scene::Scene(Scene &&other) noexcept = default;
Scene &Scene::operator=(Scene &&other) noexcept = default;
Scene::~Scene() = default;

Scene Scene::load(const std::filesystem::path &path, const LogCallback &log,
                  const LoadOptions &options) {
  options.check();
  WarningRecord record(to_sink(log));
  return with_public_errors([&] {
    scene::Imported imported = import_with(path, options, record.log);
    auto model = std::make_unique<Model>(
        Model{std::move(imported.scene), {}, path.string(), options.strict});
    const bool has_own_lamps = has_lamps(*model);
    model->stage = scene::Stage(*model, {model->file}, record.log);
    record.enforce(options.strict, model->file);
    if (const std::string &light = model->stage.added_light();
        !light.empty() && options.environment.empty()) {
      record.log.info("lighting: " + light);
    }
    if (model->setup.needs_world && model->setup.environment.empty() && has_own_lamps) {
      record.log.info("the file has lamps, so its surroundings stay black; --env studio adds some");
    }
    model->of_file = {.format = imported.format,
                      .scenes = imported.scenes,
                      .variants = imported.variants,
                      .warnings = record.warnings};
    return Scene(std::move(model));
  });
}

void Scene::set_size(int width, int height) {
  const LoadOptions options = {.size = {{width, height}}};
  options.check();
  apply_options(options, *model_);
  with_public_errors([&] { model_->stage.aim_camera(*model_); });
}

void Scene::set_samples(int samples) {
  LoadOptions{.samples = samples}.check();
  model_->integrator.samples = samples;
}

void Scene::set_seed(int seed) {
  model_->integrator.seed = seed;
}

void convert_scene(const std::filesystem::path &input, const std::filesystem::path &output,
                   const LogCallback &log, const LoadOptions &options) {
  options.check();
  if (util::lower_case(output.extension().string()) != ".tandem") {
    throw UsageError(output.string() + ": the name must end in .tandem");
  }
  WarningRecord record(to_sink(log));
  with_public_errors([&] {
    util::require_writable(output);
    scene::Imported imported = import_with(input, options, record.log);
    if (imported.scenes.size() > 1 || !imported.variants.empty()) {
      record.log.info(
          "only one scene and variant of the file is kept; --scene and --variant choose");
    }
    scene::Scene &converted = imported.scene;
    check_setup(converted, {input.string()});
    if (options.strict) {
      // Missing files and unsupported nodes show only on compiling.
      compile(converted, record.log);
      record.enforce(true, input.string());
    }
    scene::write_archive(output, std::move(converted), record.log);
  });
}

} // namespace tandem
