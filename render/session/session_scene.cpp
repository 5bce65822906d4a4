#include "render/session/session_scene.h"

#include "render/session/frame_plan.h"
#include "render/session/pick.h"
#include "scene/compile/lights/pre_pass.h"
#include "util/at_exit.h"
#include "util/os/machine.h"

#include <fmt/format.h>
#include <tandem/error.h>

#include <cmath>

namespace tandem::render {
namespace {

bool needs_digest(const FramePlan &plan) {
  return plan.is_part || !plan.checkpoint.empty();
}

} // namespace

SessionOptions checked_options(SessionOptions options) {
  options.check();
  const int available = std::min(tbb::this_task_arena::max_concurrency(), util::usable_cores());
  options.threads = options.threads > 0 ? std::min(options.threads, available) : available;
  options.reusable = options.reusable || options.interactive;
  return options;
}

bool have_same_devices(const SessionOptions &a, const SessionOptions &b) {
  return std::tie(a.device, a.threads, a.profile) == std::tie(b.device, b.threads, b.profile);
}

SessionScene::SessionScene(Scene scene, SessionOptions options, Control &control, util::Log &log)
    : control_(control), log_(log), scene_(std::move(scene)), options_(std::move(options)) {}

Scene &SessionScene::scene() {
  if (!scene_) {
    throw UsageError("a session that is not reusable lets go of its scene when it renders, and "
                     "renders only once");
  }
  return *scene_;
}

void SessionScene::edit(const std::function<void(Scene &)> &change) {
  const std::scoped_lock lock(mutex_);
  Scene &edited = scene();
  const std::uint64_t before = edited.model().revision();
  // Also if it throws half way.
  const util::AtExit post([&] {
    if (edited.model().revision() != before) {
      control_.post(Command::Edit);
    }
  });
  change(edited);
}

void SessionScene::inspect(const std::function<void(const Scene &)> &look) {
  const std::scoped_lock lock(mutex_);
  look(scene());
}

void SessionScene::set_frame(double frame) {
  LoadOptions{.frame = frame}.check();
  edit([&](Scene &scene) { scene.model().set_frame(frame); });
}

void SessionScene::edit_options(const std::function<void(SessionOptions &)> &change) {
  const std::scoped_lock lock(mutex_);
  SessionOptions changed = options_;
  change(changed);
  changed.standby = options_.standby;
  changed.reusable = options_.reusable;
  changed.interactive = options_.interactive;
  changed = checked_options(std::move(changed));
  changed.check(scene());
  const bool keeps_devices = have_same_devices(changed, options_);
  options_ = std::move(changed);
  options_revision_ = scene::next_revision();
  control_.post(keeps_devices ? Command::Edit : Command::ChangeDevices);
}

std::optional<Pick> SessionScene::pick(double x, double y) {
  const std::scoped_lock lock(mutex_);
  const Scene::Model &model = scene().model();
  if (!source_ || !compiler_) {
    return std::nullopt;
  }
  const SharedScene::Reading reading(compiled_);
  return pick_in(model, reading.flat(), *compiler_->quick_tracer(reading.flat()), x, y);
}

std::vector<Coincidence> SessionScene::coincidences() {
  const std::scoped_lock lock(mutex_);
  if (!source_ || !compiler_) {
    return {};
  }
  const SharedScene::Reading reading(compiled_);
  return coincidences_in(reading.flat(), *compiler_->quick_tracer(reading.flat()));
}

void SessionScene::look_once_compiled(const std::stop_token &stop, tbb::task_arena &arena,
                                      const Look &look) {
  std::unique_lock lock(mutex_);
  const Scene::Model &model = scene().model();
  const auto is_compiled = [&] { return source_ && source_->revision == model.revision(); };
  if (has_compiled_.wait(lock, stop, is_compiled) && compiler_) {
    const SharedScene::Reading reading(compiled_);
    arena.execute(
        [&] { look(model.evaluated(), reading.flat(), *compiler_->quick_tracer(reading.flat())); });
  }
}

bool SessionScene::renders_a_region() {
  return static_cast<double>(whole_plan(1).spec.region.pixels()) < pixel_count();
}

FramePlan SessionScene::whole_plan(int divisor) {
  const Scene::Model &model = scene().model();
  const scene::SceneStamps &stamps = model.authored().stamps();
  FramePlan plan = plan_frame(model, options_, divisor);
  copying_view_.update({stamps.output}, [&] {
    view_ = std::make_shared<scene::BakedView>(model.scene().output.view);
  });
  if (!matte_names_ || !matte_names_->materials.empty()) {
    // Most edits of a material keep its name, and must not cost a walk over the objects.
    const bool are_same = matte_names_ && matte_names_->materials == material_names(model.scene());
    material_names_revision_ = are_same ? material_names_revision_ : scene::next_revision();
  }
  naming_mattes_.update(
      {stamps.objects.revision, material_names_revision_, stamps.output, options_revision_}, [&] {
        matte_names_ =
            std::make_shared<scene::MatteNames>(matte_ids(model.scene(), plan.spec.passes).names);
      });
  plan.spec.finishing.view = view_;
  plan.spec.names = matte_names_;
  return plan;
}

FramePlan SessionScene::blank_plan() {
  const std::scoped_lock lock(mutex_);
  FramePlan plan = whole_plan(1);
  plan.checkpoint.clear();
  return plan;
}

void SessionScene::free_unless_reusable() {
  const std::scoped_lock lock(mutex_);
  if (!scene_ || !source_) {
    compiler_.reset();
    source_.reset();
    compiled_.clear();
  }
}

double SessionScene::pixel_count() {
  const scene::Camera &camera = scene().model().scene().camera;
  return static_cast<double>(camera.width) * camera.height;
}

FramePlan SessionScene::plan(int divisor) {
  Scene::Model &model = scene().model();
  model.provenance.note_textures(model.authored());
  FramePlan plan = whole_plan(divisor);
  if (needs_digest(plan)) {
    plan.spec.scene = model.provenance.digest(model.scene());
  }
  return plan;
}

void SessionScene::compile(const FramePlan &plan, const std::function<std::size_t()> &card_bytes) {
  const Scene::Model &model = scene().model();
  const Source source = {
      model.revision(), {plan.spec.width, plan.spec.height}, plan.spec.passes, options_.device};
  if (source != source_) {
    run_compiler(source, card_bytes);
  }
  if (needs_digest(plan)) {
    model.provenance.require_unchanged();
  }
  if (!options_.reusable) {
    compiler_.reset();
    scene_.reset();
  }
}

void SessionScene::run_compiler(const Source &source,
                                const std::function<std::size_t()> &card_bytes) {
  Scene::Model &model = scene().model();
  // Only a compilation afresh tells which warnings still hold, of a scene that they had stopped.
  const bool starts_afresh = !compiler_ || (model.strict && !compiler_->warnings().empty());
  ModelCompiler &compiler =
      starts_afresh ? compiler_.emplace(log_, options_.interactive) : *compiler_;
  const std::array size = {static_cast<int>(source.size[0]), static_cast<int>(source.size[1])};
  compiler.set_views_share_survey(views_share_survey_);
  source_.reset();
  compiled_.change([&](kernel::FlatScene &flat) {
    if (starts_afresh) {
      flat = {};
    }
    compiler.compile(
        model, flat, source.passes, size,
        {static_cast<std::size_t>(std::ceil(source.device.texture_memory_mebibytes * 0x1p20)),
         card_bytes});
    log_.debug(fmt::format("the scene has the features {:#x}", flat.constants.features));
    return bvh_effort_for(scene::paths_in_frame(model.scene()),
                          static_cast<double>(flat.primitive_count()), options_.interactive);
  });
  source_ = source;
  has_compiled_.notify_all();
  model.provenance.check_textures(model.scene(), compiler.shader_revision());
}

} // namespace tandem::render
