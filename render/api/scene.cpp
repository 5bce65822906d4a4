#include "device/cpu/clamp_probe.h"
#include "device/cpu/cpu_kernel.h"
#include "render/api/boundary.h"
#include "render/api/model.h"
#include "render/api/value_stream.h"
#include "scene/archive/archive.h"
#include "scene/archive/own_files.h"
#include "scene/import/common.h"
#include "scene/import/import.h"
#include "scene/stage/lighting.h"
#include "util/files.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>

namespace tandem {
namespace {

scene::Imported import_with(const std::filesystem::path &path, const LoadOptions &options,
                            util::Log &log) {
  if (scene::is_environment_file(options.environment)) {
    util::read_file(options.environment, 1);
  }
  scene::Imported imported = scene::import_scene(path, {options.scene, options.variant}, log);
  if (options.lamp_units && imported.scene.setup.lamp_units == scene::LampUnits::Physical &&
      *options.lamp_units != LampUnits::Physical && !imported.scene.setup.needs_world) {
    throw UsageError(path.string() + ": its lamps are in watts, so there are no units to choose");
  }
  apply_options(options, imported.scene);
  // Whoever names the units wants those lamps alone, however dim. Only Unitless shows in the setup.
  if (scene::Setup &setup = imported.scene.setup; options.lamp_units == LampUnits::Physical &&
                                                  setup.needs_world && setup.environment.empty() &&
                                                  has_lamps(imported.scene)) {
    setup.environment = "none";
  }
  return imported;
}

scene::Scene read_value(const Value &value, util::Log &log) {
  try {
    ValueSource source(value, "");
    return scene::read_scene(source, log);
  } catch (const util::InputError &error) {
    throw UsageError(error.what());
  }
}

std::unique_ptr<Scene::Model> staged_model(scene::Imported imported, const std::string &file,
                                           const LoadOptions &options, WarningRecord &record) {
  const scene::Stage stage(imported.scene, {file}, record.log);
  record.enforce(options.strict, file);
  const scene::AddedLight &light = stage.added_light();
  if (!light.description.empty() && options.environment.empty()) {
    record.log.info("lighting: " + light.description);
  }
  if (const scene::Setup &setup = imported.scene.setup;
      setup.needs_world && setup.environment.empty() && !light.has_environment) {
    record.log.info("the file has lamps, so its surroundings stay black; --env studio adds some");
  }
  auto model =
      std::make_unique<Scene::Model>(scene::AuthoredScene(std::move(imported.scene), stage));
  model->file = file;
  model->strict = options.strict;
  model->samples_are_chosen = options.samples.has_value();
  model->of_file = {.format = imported.format,
                    .scenes = imported.scenes,
                    .variants = imported.variants,
                    .warnings = record.warnings};
  return model;
}

void apply_edits(const LoadOptions &options, Scene &scene) {
  for (const auto &[path, value] : options.edits) {
    scene.set(path, value);
  }
}

void set_in_integrator(Scene::Model &model, int scene::Integrator::*field, int value) {
  scene::Integrator integrator = model.scene().integrator;
  integrator.*field = value;
  with_public_errors([&] {
    model.edit([&](scene::AuthoredScene &authored) {
      authored.set(&scene::Scene::integrator, integrator);
    });
  });
}

void require_scene_name(const std::filesystem::path &path) {
  if (util::lower_case(path.extension().string()) != ".tandem") {
    throw UsageError(path.string() + ": the name must end in .tandem");
  }
}

Provenance provenance_with_edits(const Scene::Model &model) {
  Provenance provenance = model.provenance;
  with_public_errors([&] { provenance.note_textures(model.authored()); });
  return provenance;
}

bool has_own_world(const scene::Scene &scene) {
  return scene.shaders[scene::world_shader].graph.nodes().size() > 1;
}

scene::Scene scene_to_save(const Scene::Model &model, const std::filesystem::path &path) {
  // An archive has all that it reads, so it may be saved over itself.
  if (std::error_code ignored; model.of_file.format != "Tandem" ||
                               !std::filesystem::equivalent(util::system_path(model.file),
                                                            util::system_path(path), ignored)) {
    refuse_input(*provenance_with_edits(model).file_set(), path);
  }
  scene::Scene saved = model.evaluated().to_scene();
  // All that the setup asked for is in the scene now.
  if (model.authored().stage()) {
    saved.setup = {.from_file_axes = saved.setup.from_file_axes,
                   .origin = saved.setup.origin,
                   .frames_per_second = saved.setup.frames_per_second};
  } else if (has_own_world(saved)) {
    saved.setup.needs_world = false;
  }
  return saved;
}

scene::Scene read_to_convert(const std::filesystem::path &input,
                             const std::filesystem::path &output, const LoadOptions &options,
                             util::Log &log) {
  const util::ReadLog reading;
  scene::Imported imported = import_with(input, options, log);
  if (imported.format != "Tandem") {
    refuse_input(*Provenance(input, imported, reading, options).file_set(), output);
  }
  if (imported.scenes.size() > 1 || !imported.variants.empty()) {
    log.info("only one scene and variant of the file is kept; --scene and --variant choose");
  }
  check_setup(imported.scene, {input.string()});
  return std::move(imported.scene);
}

} // namespace

ModelCompiler::ModelCompiler(util::Log &log, bool is_live)
    : record_(
          [&log](util::LogLevel level, const std::string &message) { log.write(level, message); },
          log.timeline()),
      compiler_([this](const kernel::FlatScene &flat) { return quick_tracer(flat); }, is_live,
                [this](const kernel::FlatScene &flat, float limit_scale) {
                  const auto tracer = quick_tracer(flat);
                  const auto step = record_.log.time("probe the clamps");
                  return device::clamped_share(flat, *tracer, limit_scale);
                },
                device::render_pixel_baseline) {}

std::shared_ptr<const kernel::HostTracer>
ModelCompiler::quick_tracer(const kernel::FlatScene &flat) {
  if (tracer_) {
    tracer_->update();
  } else {
    const auto step = record_.log.time("build a BVH for the pre-passes");
    tracer_ = device::make_quick_tracer(flat);
  }
  return tracer_;
}

void ModelCompiler::compile(const Scene::Model &model, kernel::FlatScene &flat,
                            const kernel::PassChoice &passes,
                            std::optional<std::array<int, 2>> size, scene::TextureLimits limits) {
  const scene::AuthoredScene &authored = model.authored();
  const scene::Setup &setup = model.scene().setup;
  const bool spans_frames = passes.has_motion() && authored.stage() && setup.shutter == 0 &&
                            (authored.stage()->plays(setup) || setup.turntable_frames > 0);
  if (spans_frames) {
    across_frames_.update(authored);
  }
  scene::EvaluatedScene scene = spans_frames ? across_frames_.view(authored) : model.evaluated();
  if (size) {
    scene.camera.width = (*size)[0];
    scene.camera.height = (*size)[1];
  }
  compiler_.compile(scene, passes, flat, record_.log, std::move(limits));
  record_.enforce(model.strict, model.file);
}

void Scene::Model::set_frame(double frame) {
  const std::optional<double> before = scene().setup.frame;
  try {
    if (authored_.stage()) {
      edit([&](scene::AuthoredScene &authored) { authored.set_frame(frame); });
    }
  } catch (const util::InputError &) {
    edit([&](scene::AuthoredScene &authored) { authored.set_frame(before); });
    throw;
  }
}

Scene::Scene()
    : model_(
          std::make_unique<Model>(scene::AuthoredScene(scene::scene_for_model(scene::UpAxis::Z)))) {
  model_->of_file.format = "built in memory";
}

Scene::Scene(std::unique_ptr<Model> model) : model_(std::move(model)) {}
Scene::Scene(Scene &&other) noexcept = default;
Scene &Scene::operator=(Scene &&other) noexcept = default;
Scene::~Scene() = default;

Scene Scene::copy() const {
  return Scene(std::make_unique<Model>(*model_));
}

Scene Scene::load(const std::filesystem::path &path, const LogCallback &log,
                  const LoadOptions &options) {
  options.check();
  WarningRecord record(to_sink(log));
  return with_public_errors([&] {
    const util::ReadLog reading;
    scene::Imported imported = import_with(path, options, record.log);
    Provenance provenance(path, imported, reading, options);
    Scene loaded(staged_model(std::move(imported), path.string(), options, record));
    loaded.model_->provenance = std::move(provenance);
    apply_edits(options, loaded);
    return loaded;
  });
}

Scene Scene::from_value(const Value &value, const LogCallback &log, const LoadOptions &options) {
  options.check();
  WarningRecord record(to_sink(log));
  return with_public_errors([&] {
    scene::Imported imported = {.format = "built in memory"};
    imported.scene = read_value(value, record.log);
    apply_options(options, imported.scene);
    Scene loaded(staged_model(std::move(imported), "", options, record));
    loaded.model_->provenance.note_edit("", value);
    loaded.model_->provenance.note_options(options);
    apply_edits(options, loaded);
    return loaded;
  });
}

void Scene::stage(const LoadOptions &options, const LogCallback &log) {
  options.check();
  if (model_->authored().stage()) {
    throw UsageError("the scene is staged already");
  }
  util::Log messages(to_sink(log));
  scene::Scene staged = model_->scene();
  apply_options(options, staged);
  staged.setup.needs_world = !has_own_world(staged);
  with_public_errors([&] {
    const scene::Stage stage(staged, {}, messages);
    model_->edit([&](scene::AuthoredScene &authored) {
      authored = scene::AuthoredScene(std::move(staged), stage);
    });
  });
  model_->provenance.note_options(options);
  model_->strict = options.strict;
  apply_edits(options, *this);
}

void Scene::save(const std::filesystem::path &path, const LogCallback &log) const {
  require_scene_name(path);
  util::Log messages(to_sink(log));
  with_public_errors([&] { write_archive(path, scene_to_save(*model_, path), messages); });
}

void Scene::set_size(int width, int height) {
  LoadOptions{.size = {{width, height}}}.check();
  with_public_errors([&] {
    model_->edit([&](scene::AuthoredScene &authored) { authored.set_size(width, height); });
  });
}

void Scene::set_samples(int samples) {
  LoadOptions{.samples = samples}.check();
  set_in_integrator(*model_, &scene::Integrator::samples, samples);
  model_->samples_are_chosen = true;
}

std::vector<std::filesystem::path> Scene::files() const {
  return provenance_with_edits(*model_).files();
}

void Scene::check_outputs(const std::vector<std::filesystem::path> &outputs) const {
  const auto inputs = provenance_with_edits(*model_).file_set();
  for (const std::filesystem::path &output : outputs) {
    refuse_input(*inputs, output);
  }
}

int Scene::samples() const {
  return model_->scene().integrator.samples;
}

void Scene::set_seed(int seed) {
  set_in_integrator(*model_, &scene::Integrator::seed, seed);
}

void save_scene(const Value &value, const std::filesystem::path &path, const LogCallback &log) {
  require_scene_name(path);
  util::Log messages(to_sink(log));
  with_public_errors([&] { write_scene(path, read_value(value, messages)); });
}

void convert_scene(const std::filesystem::path &input, const std::filesystem::path &output,
                   const LogCallback &log, const LoadOptions &options) {
  options.check();
  require_scene_name(output);
  WarningRecord record(to_sink(log));
  with_public_errors([&] {
    util::require_writable(output);
    scene::Scene converted = options.edits.empty()
                                 ? read_to_convert(input, output, options, record.log)
                                 : scene_to_save(Scene::load(input, log, options).model(), output);
    scene::archive::drop_unused_files(converted);
    if (options.strict) {
      // Missing files and unsupported nodes show only on compiling.
      compile(converted, record.log);
      record.enforce(true, input.string());
    }
    scene::write_archive(output, std::move(converted), record.log);
  });
}

} // namespace tandem
